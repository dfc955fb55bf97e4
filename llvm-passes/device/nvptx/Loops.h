// What the two unrolling passes share.
#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

namespace hipshot::nvptx {

/// Gives the loops of F the form that unrolling needs. Returns false, and
/// changes nothing, if F has none or is not to be optimised for speed.
bool prepareLoops(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);

/// About how many instructions a turn of L takes on the GPU. There is none if L
/// cannot be copied, or if a pragma or a flag has decided for it.
std::optional<unsigned> unrollableSize(const llvm::Loop &L,
                                       llvm::FunctionAnalysisManager &Analyses);

/// Keeps the loops, dominators and evolutions current, and no other analysis.
bool unroll(llvm::Loop &L, const llvm::UnrollLoopOptions &Options,
            llvm::FunctionAnalysisManager &Analyses);

} // namespace hipshot::nvptx
