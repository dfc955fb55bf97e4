// Numbers a module's source lines, objects and kernels, and stores their table
// in the module.
#pragma once

#include "abi/SiteTable.h"
#include "device/spirv/abi/check/Passes.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace hipshot::spirv {

class Sites {
public:
  /// Lists the variables that M has now.
  Sites(llvm::Module &M, const CheckRequest &Request);

  uint32_t kinds() const { return Kinds; }
  /// The module's checker::ModuleHeader.
  llvm::GlobalVariable &header() const { return *Header; }

  /// Inlined copies of one instruction have different numbers.
  uint32_t siteOf(const llvm::Instruction &I);
  /// Whether I is in, or was called from, a library's system header. Hipshot's
  /// own headers and the C++ library's do not count.
  bool isInLibrary(const llvm::Instruction &I);
  /// From 1. Object is a variable, an alloca or a by-value parameter.
  uint32_t numberOf(const llvm::Value &Object);
  /// Numbers an array in the object Whole, or in any struct if that is null.
  uint32_t addMember(const llvm::Value *Whole, uint64_t Size);
  uint32_t addKernel(checker::CheckedKernel Kernel);

  /// Gives the header its contents.
  void finish();

private:
  uint32_t siteOf(const llvm::DILocation *Where);
  uint32_t nameOf(llvm::StringRef Text);

  llvm::Module &M;
  const uint32_t Kinds;
  checker::SiteTable Table;
  llvm::GlobalVariable *Header = nullptr;
  llvm::SmallVector<llvm::Constant *> Variables;
  llvm::StringMap<uint32_t> Names;
  llvm::DenseMap<const llvm::DILocation *, uint32_t> Places;
  llvm::DenseMap<const llvm::Value *, uint32_t> Objects;
};

/// In bytes, and 0 for dynamic shared memory.
uint64_t sizeOfObject(const llvm::Value &Object);

} // namespace hipshot::spirv
