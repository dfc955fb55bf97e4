// The calls at which a thread waits for others.
#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

namespace hipshot::spirv {

enum class Point { None, Barrier, Count, WarpBarrier, Shuffle, Ballot };

/// A call that does nothing but keep the shape of its loop until now.
inline constexpr llvm::StringLiteral AnchorName = "__hipshot_anchor";
/// One that returns its operand, which the optimiser was not to know.
inline constexpr llvm::StringLiteral HiddenName = "__hipshot_hidden";

Point classifyPoint(const llvm::Instruction &I);

inline bool isWarpPoint(Point Kind) { return Kind >= Point::WarpBarrier; }
inline bool isPoint(const llvm::Instruction &I) {
  return classifyPoint(I) != Point::None;
}
bool holdsPoint(const llvm::BasicBlock *Block);
bool holdsWarpPoint(const llvm::BasicBlock *Block);
bool holdsBlockPoint(const llvm::BasicBlock *Block);

/// Whether I may do the same in each iteration of L, yet get another result.
bool polls(const llvm::Instruction &I, const llvm::Loop &L);
/// Whether a branch in L depends on Root.
bool decidesBranch(llvm::Instruction &Root, const llvm::Loop &L);

/// Drops the points that Kernel does not need, and adds those that its volatile
/// accesses and its polling loops do. A second call changes nothing.
void settlePoints(llvm::Function &Kernel);
/// Has that leave a kernel alone, whatever has been added to it since.
inline constexpr llvm::StringLiteral SettledAttribute = "hipshot-settled";

void addPointsToBackEdges(
    llvm::Function &Kernel,
    llvm::function_ref<bool(const llvm::Loop &)> NeedsPoint);

/// In the order of the program, with each loop's blocks before its exits.
llvm::SmallVector<llvm::BasicBlock *> orderBlocks(llvm::Function &Kernel,
                                                  const llvm::LoopInfo &Loops);

} // namespace hipshot::spirv
