#pragma once

#include "llvm/IR/Instructions.h"

namespace hipshot::spirv {

/// The calls at which a thread waits for others.
enum class Point { None, Barrier, Count, WarpBarrier, Shuffle, Ballot };

/// A call that does nothing but keep the shape of its loop until now.
inline constexpr llvm::StringLiteral AnchorName = "__hipshot_anchor";

Point classifyPoint(const llvm::Instruction &I);

inline bool isWarpPoint(Point Kind) { return Kind >= Point::WarpBarrier; }

/// Points holds all of Kernel's. Where the threads of a warp wait at different
/// ones, those at the earliest in Points run first.
void buildStateMachine(llvm::Function &Kernel,
                       llvm::ArrayRef<llvm::CallInst *> Points);

} // namespace hipshot::spirv
