#pragma once

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class BasicBlock;
} // namespace llvm

namespace hipshot {

/// The most instructions to which a variant of a kernel of this Size may grow.
uint64_t allowedSize(uint64_t Size);

using LoopHeaders = llvm::SmallPtrSet<const llvm::BasicBlock *, 8>;

/// The loops whose turns follow from constants and from outer loops' counters.
LoopHeaders findCountedLoops(llvm::Function &F,
                             llvm::FunctionAnalysisManager &Analyses);

/// Keeps the loops that Variant has just learnt to count from being unrolled
/// completely, if that could make it too large.
void limitUnrolling(llvm::Function &Variant, const LoopHeaders &CountedBefore,
                    llvm::FunctionAnalysisManager &Analyses);

} // namespace hipshot
