// The passes that specialise kernels for the launches that are expected of
// them, in the order in which they run (docs/specialisation.md).
#pragma once

#include "llvm/IR/PassManager.h"

namespace hipshot {

/// ProfilePath may be empty.
llvm::PreservedAnalyses expectLaunches(llvm::Module &M,
                                       llvm::StringRef ProfilePath);

/// Simplify is run on each variant. Without it, none is made.
llvm::PreservedAnalyses specializeKernels(llvm::Module &M,
                                          llvm::ModuleAnalysisManager &Analyses,
                                          llvm::FunctionPassManager *Simplify);

bool reviewSpecialized(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses);

/// The attribute of a variant that only its pointers' alignment justifies.
inline constexpr llvm::StringLiteral OnlyAlignedAttribute =
    "hipshot-only-aligned";
/// The attribute of a variant that a profile says will run.
inline constexpr llvm::StringLiteral ProfiledAttribute = "hipshot-profiled";

} // namespace hipshot
