#pragma once

#include "llvm/IR/Instructions.h"

namespace hipshot::spirv {

/// For a kernel whose blocks are about to be joined anew, where they would seem
/// to end the lives of other paths' variables.
void dropLifetimes(llvm::Function &Kernel);

/// Moves to memory the values that no longer dominate their uses. The optimiser
/// may put them back only if there are few enough.
void repairDominance(llvm::Function &Kernel, size_t MostInRegisters);

/// Points holds all of Kernel's. Where the threads of a warp wait at different
/// ones, those at the earliest in Points run first.
void buildStateMachine(llvm::Function &Kernel,
                       llvm::ArrayRef<llvm::CallInst *> Points);

} // namespace hipshot::spirv
