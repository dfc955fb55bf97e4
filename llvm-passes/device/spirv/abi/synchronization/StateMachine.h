#pragma once

#include "llvm/IR/Instructions.h"

namespace hipshot::spirv {

/// Points holds all of Kernel's. Where the threads of a warp wait at different
/// ones, those at the earliest in Points run first.
void buildStateMachine(llvm::Function &Kernel,
                       llvm::ArrayRef<llvm::CallInst *> Points);

} // namespace hipshot::spirv
