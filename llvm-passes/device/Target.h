// All that the shared device passes know of a target. Each target's folder
// defines one of these.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Attributes.h"

#include <optional>

namespace llvm {
class CallBase;
class Function;
class Module;
class PassBuilder;
} // namespace llvm

namespace hipshot {

struct Schedule;
namespace wave {
struct Model;
} // namespace wave

/// The address spaces that have one number on every target.
enum : unsigned { GlobalSpace = 1, SharedSpace = 3 };

enum class CallKind {
  /// Its body is in the module, and tells the rest.
  Defined,
  /// Touches only the memory behind its pointer arguments.
  ThroughArguments,
  /// May do anything.
  Opaque,
  /// Touches no memory of the program.
  Inert,
  /// Returns the address of launch data that nothing writes.
  LaunchData,
  /// Orders memory among the threads of a block or a warp.
  BlockBarrier,
  /// Orders memory with other blocks or the host.
  Fence,
  /// Reads a texture or surface: any memory, through a cache that is not
  /// coherent. It writes none.
  Fetch,
  /// Prints or traps. It may read any memory, and writes none.
  Report,
};

/// When marking a load as a table's gives other code for the same IR.
enum class MarkEffect {
  /// Such loads have an instruction of their own.
  Always,
  /// Only what the back end knows about earlier writes changes.
  AfterWrites,
  /// Only the attributes of parameters are emitted.
  OnParameters,
};

struct Target {
  /// How a kernel takes an aggregate, if the block is laid out by its
  /// parameters' types and not by their offset attributes.
  struct PackedParameters {
    llvm::Attribute::AttrKind Attribute;
    unsigned AddressSpace;
    /// Beyond this, a parameter's alignment no longer decides its offset.
    uint32_t MaxAlignment;
  };

  std::optional<PackedParameters> Parameters;
  MarkEffect Marks;
  /// Nothing, unless Callee is one of the target's own primitives.
  std::optional<CallKind> (*Classify)(const llvm::Function &Callee);
  /// Null if inline assembly's text cannot tell.
  bool (*TouchesOnlyRegisters)(llvm::StringRef Assembly) = nullptr;
  /// Likewise.
  bool (*OnlyFetches)(llvm::StringRef Assembly) = nullptr;
  /// Whether the back end compiles this call of llvm.sin or its like. Null if
  /// it compiles them all.
  bool (*HasMathInstruction)(const llvm::CallBase &Call) = nullptr;
  /// Null if the hardware runs a wave in lockstep.
  const wave::Model *Waves = nullptr;
  /// Adds the passes that run in Clang on this target's modules alone.
  void (*SchedulePasses)(Schedule &Passes) = nullptr;
  /// Names for `opt` the passes that a tool of the target's runs after Clang.
  void (*NameLaterPasses)(llvm::PassBuilder &Builder) = nullptr;
};

llvm::ArrayRef<const Target *> allTargets();

/// Null for a host module.
const Target *findTarget(const llvm::Module &M);

/// The kernels that M defines, without their variants.
llvm::SmallVector<llvm::Function *> generalKernels(llvm::Module &M);

/// The attribute of a variant, and of the callees that were copied for it.
inline constexpr llvm::StringLiteral VariantAttribute = "hipshot-variant";

} // namespace hipshot
