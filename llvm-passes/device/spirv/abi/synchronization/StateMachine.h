#pragma once

#include "llvm/IR/Instructions.h"

namespace hipshot::spirv {

/// The calls at which a thread waits for others.
enum class Point { None, Barrier, Count, WarpBarrier, Shuffle, Ballot };

Point classifyPoint(const llvm::Instruction &I);

inline bool isWarpPoint(Point Kind) { return Kind >= Point::WarpBarrier; }

/// Points holds all of Kernel's. Where the threads of a warp wait at different
/// ones, those at the earliest in Points run first.
void buildStateMachine(llvm::Function &Kernel,
                       llvm::ArrayRef<llvm::CallInst *> Points);

} // namespace hipshot::spirv
