// What a function's instructions do to memory, and which of that is excused.
#pragma once

#include "device/spirv/abi/check/Sites.h"

#include "llvm/IR/Instructions.h"

namespace hipshot::spirv {

/// A copy makes two: its read, and then its write.
struct MemoryUse {
  llvm::Instruction *At;
  llvm::Value *Pointer, *Bytes;
  llvm::Align Alignment;
  /// Of checker::Access.
  uint64_t Flags;
  /// What GivesValue or GivesSource promises, or null. A vector stands for the
  /// address of a copy of it.
  llvm::Value *Stored = nullptr;
};

llvm::SmallVector<MemoryUse, 0> findMemoryUses(llvm::Function &F, Sites &Table);

/// The accesses by which a thread may wait for another without a barrier.
llvm::SmallVector<llvm::Instruction *> findWaits(llvm::Function &F);

} // namespace hipshot::spirv
