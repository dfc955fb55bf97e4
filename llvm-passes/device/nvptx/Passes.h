// The passes that only NVIDIA needs. Each returns whether it changed the
// module, and states its rule at the top of its own file.
#pragma once

#include "llvm/IR/Instruction.h"
#include "llvm/IR/PassManager.h"

namespace hipshot::nvptx {

bool spillConstants(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool limitVariableAlignment(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool revealPairAtomics(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool foldMath(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool findDotProducts(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool unrollFully(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool unrollPartly(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool widenCopies(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool packByteArithmetic(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool removeAmdAssembly(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool spillShared(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool flattenSwitches(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool branchAroundSlowMath(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool sinkWork(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool matchExtensions(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool splitGenericLoads(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool insertEntryWaits(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool lowerPairAtomics(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool spellOutOrderings(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool revealArgumentAddresses(llvm::Module &M, llvm::ModuleAnalysisManager &);
bool declareVariables(llvm::Module &M, llvm::ModuleAnalysisManager &);

/// Whether I gives the same result later, in a block that fewer lanes reach.
bool canMoveDown(const llvm::Instruction &I);

} // namespace hipshot::nvptx
