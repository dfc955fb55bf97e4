// The passes that all targets share. Each returns whether it changed the
// module, or what it preserved, and states its rule at the top of its own file.
// clang-plugin/Pipeline.cpp names and orders them.
#pragma once

#include "llvm/IR/PassManager.h"

namespace hipshot {

bool rewriteLaunchStubs(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool foldLogarithms(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses);

bool allowUninitialised(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool joinStaticVariables(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool adoptHostLayout(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool exposePointerParameters(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool weakenRestrict(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool boundPointerArrays(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool keepWavesInLockstep(llvm::Module &M,
                         llvm::ModuleAnalysisManager &Analyses);
bool sealSymbols(llvm::Module &M, llvm::ModuleAnalysisManager &);

/// Simplify is run on each function that is copied for a variant.
llvm::PreservedAnalyses
createTableVariants(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses,
                    llvm::FunctionPassManager &Simplify);

llvm::PreservedAnalyses settleRestrict(llvm::Module &M,
                                       llvm::ModuleAnalysisManager &Analyses);
bool finishTableVariants(llvm::Module &M,
                         llvm::ModuleAnalysisManager &Analyses);
llvm::PreservedAnalyses recordFacts(llvm::Module &M,
                                    llvm::ModuleAnalysisManager &Analyses);
bool defineRemaindersByZero(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool alignSharedVariables(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool checkMath(llvm::Module &M, llvm::ModuleAnalysisManager &);

} // namespace hipshot
