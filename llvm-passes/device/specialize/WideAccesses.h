// The accesses that could be joined with their neighbours, if the pointers that
// the host passed were known to be aligned. It is an estimate: LLVM decides.
#pragma once

#include "device/specialize/Inputs.h"

namespace llvm {
class LoopInfo;
} // namespace llvm

namespace hipshot {

struct WidenableAccess {
  llvm::Instruction *Access;
  /// Among the aligned pointers.
  const llvm::Value *Pointer;
};

llvm::SmallVector<WidenableAccess>
findWidenableAccesses(llvm::Function &Kernel, const KnownInputs &Inputs,
                      const llvm::LoopInfo &Loops);

} // namespace hipshot
