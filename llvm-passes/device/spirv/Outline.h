// Moves some of a function's blocks into one of their own, which the driver is
// asked not to inline.
#pragma once

#include "llvm/Transforms/Utils/CodeExtractor.h"

namespace hipshot::spirv {

/// Whether a parameter of this type needs no legalising.
bool isPlainScalar(const llvm::Type *T);

/// Only the first block may be entered from outside, and none may return.
/// Gives the call that replaces them, or null if LLVM cannot move them.
llvm::CallInst *outlineBlocks(llvm::ArrayRef<llvm::BasicBlock *> Blocks,
                              const llvm::CodeExtractorAnalysisCache &Cache);

} // namespace hipshot::spirv
