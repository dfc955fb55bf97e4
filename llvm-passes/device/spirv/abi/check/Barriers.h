#pragma once

#include "device/spirv/abi/check/Sites.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

namespace hipshot::spirv {

/// The code around a kernel's barriers, as it was before any check went in.
class BarrierChecks {
public:
  BarrierChecks(llvm::Function &Kernel, Sites &Table);

  /// Whether only part of a block may come to a barrier, and that is checked.
  bool areNeeded() const { return MayBePartial; }
  /// Thread is the kernel's checker::Thread, whose block has a state.
  void insert(llvm::Value *Thread);

private:
  Sites &Table;
  bool MayBePartial = false;
  llvm::SmallVector<llvm::CallInst *> Barriers, WarpBarriers;
  /// The blocks that a thread may pass by, to go on working at one of Joins.
  llvm::SmallPtrSet<llvm::BasicBlock *, 8> Skippable;
  llvm::SmallSetVector<llvm::BasicBlock *, 4> Joins;
};

} // namespace hipshot::spirv
