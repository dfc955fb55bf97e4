// The groups of functions that call each other, once all calls are direct.
#pragma once

#include "llvm/IR/Instructions.h"

namespace hipshot::spirv {

using Cycle = llvm::SmallVector<llvm::Function *>;

/// Each comes after those that it calls.
llvm::SmallVector<Cycle> findCycles(llvm::Module &M);

llvm::SmallVector<llvm::CallInst *> callsInto(llvm::Function &F,
                                              const Cycle &Members);

} // namespace hipshot::spirv
