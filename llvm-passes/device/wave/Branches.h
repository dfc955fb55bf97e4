// Where the lanes of a wave part, and where they meet again. In lockstep a wave
// runs its blocks in one order, each with the lanes that have reached it, and
// ends one turn of a loop before it begins the next.
#pragma once

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace hipshot::wave {

/// A branch on which lanes may disagree.
struct Split {
  struct Join {
    llvm::BasicBlock *Block;
    /// How many blocks of the region come before it.
    size_t After;
  };

  llvm::BasicBlock *Branch = nullptr;
  /// The blocks that run before all those lanes have met.
  llvm::SmallSetVector<llvm::BasicBlock *, 4> Region;
  /// Where lanes arrive by different ways, or in different turns of a loop.
  llvm::SmallVector<Join, 1> Joins;
};

/// F is reducible, and each of its loops has a preheader and one latch.
class Branches {
public:
  Branches(llvm::Function &F,
           llvm::function_ref<bool(const llvm::Instruction &)> Diverges);

  /// Each block follows its predecessors, and a loop's blocks are together.
  llvm::ArrayRef<llvm::BasicBlock *> order() const { return Order; }
  unsigned positionOf(const llvm::BasicBlock *Block) const {
    return Positions.at(Block);
  }
  bool isBackEdge(const llvm::BasicBlock *From,
                  const llvm::BasicBlock *To) const {
    return positionOf(To) <= positionOf(From);
  }
  /// Every way from Block ends in a trap, so nobody waits for its lanes.
  bool isDoomed(const llvm::BasicBlock *Block) const {
    return Doomed.contains(Block);
  }

  llvm::ArrayRef<Split> splits() const { return Splits; }
  /// Null if the lanes agree on Block's branch.
  const Split *splitAt(const llvm::BasicBlock *Block) const;
  /// Whether some lanes may begin another turn of L while others leave it.
  bool losesLanes(const llvm::Loop &L) const {
    return any_of(L.blocks(), [&](llvm::BasicBlock *Block) {
      const Split *Parting = splitAt(Block);
      return Parting && Parting->Region.contains(L.getHeader());
    });
  }
  /// The number of splits whose regions hold Block.
  unsigned depthOf(const llvm::BasicBlock *Block) const {
    return Depths.lookup(Block);
  }

  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;

private:
  void orderBlocks(llvm::Function &F);
  Split follow(llvm::BasicBlock *Branch) const;

  std::vector<llvm::BasicBlock *> Order;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Positions, Depths;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 8> Doomed;
  std::vector<Split> Splits;
};

} // namespace hipshot::wave
