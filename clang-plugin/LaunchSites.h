// Reads off each `<<<>>>` what it shows of its launches: the shapes, the
// constant arguments, and which pointers are likely to be aligned.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace hipshot {

/// Annotates Kernels, which have layouts, with the launches that Functions
/// make.
void annotateLaunches(llvm::ArrayRef<const clang::FunctionDecl *> Kernels,
                      llvm::ArrayRef<const clang::FunctionDecl *> Functions);

} // namespace hipshot
