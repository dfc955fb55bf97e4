// Where a kernel's arguments lie in its block. The plugin works this out from
// the AST, and hands it to the passes as an annotation on the kernel.
#pragma once

#include "abi/KernelDescriptor.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace llvm {
class Argument;
class Function;
class Module;
} // namespace llvm

namespace hipshot {

struct ArgumentLayout {
  ArgumentSlot Slot = {};
  uint32_t Alignment = 1;
  /// The parts of the block that hold this argument's data, not its padding.
  std::vector<ArgumentSlot> Data;
};

/// A pointer in the block: an argument, or a member or element of one.
struct PointerLayout {
  uint32_t Offset = 0;
  /// As the user would write it, such as "views[1].data".
  std::string Name;
  uint32_t Line = 0;
  uint32_t Column = 0;
};

struct KernelLayout {
  std::vector<ArgumentLayout> Arguments;
  /// By increasing offset.
  std::vector<PointerLayout> Pointers;
  uint64_t Hash = 0;
  uint32_t MaxBlockThreads = 0;
  /// The kernel's name on the device, if not Clang's. Only annotations keep it.
  std::string Symbol;

  /// What to call the kernel that Clang calls Name on the device.
  std::string symbolFor(llvm::StringRef Name) const;
  uint32_t blockSize() const;
  std::vector<ArgumentSlot> slots() const;
};

std::string toAnnotation(const KernelLayout &Layout);

/// Removes from M the annotations that start with Tag, and returns the rest of
/// their text, which M's context keeps.
llvm::MapVector<llvm::Function *, llvm::StringRef>
takeAnnotations(llvm::Module &M, llvm::StringRef Tag);
llvm::MapVector<llvm::Function *, KernelLayout>
takeAnnotatedLayouts(llvm::Module &M);

/// Keeps Layout with a device kernel, and with any copy made of it.
void attachLayout(llvm::Function &Kernel, const KernelLayout &Layout);
bool hasLayout(const llvm::Function &F);
KernelLayout getLayout(const llvm::Function &Kernel);

/// The attribute that gives a kernel parameter's offset in the block.
inline constexpr llvm::StringLiteral OffsetAttribute = "hipshot-offset";
uint32_t getBlockOffset(const llvm::Argument &Parameter);

} // namespace hipshot
