// The groups of functions that call each other, once all calls are direct.
#pragma once

#include "llvm/IR/Instructions.h"

namespace hipshot::spirv {

using CallCycle = llvm::SmallVector<llvm::Function *>;

/// Each comes after those that it calls.
llvm::SmallVector<CallCycle> findCycles(llvm::Module &M);

llvm::SmallVector<llvm::CallInst *> callsInto(llvm::Function &F,
                                              const CallCycle &Members);

} // namespace hipshot::spirv
