// Finds the blocks of a kernel that only some threads of a block may run.
#pragma once

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Instructions.h"

namespace hipshot::spirv {

/// Whether the same arguments give every thread the same result.
bool isUniformCall(const llvm::CallInst &Call);

class Divergence {
public:
  explicit Divergence(llvm::Function &Kernel);

  bool isDivergent(const llvm::Instruction &I) const {
    return Values.contains(&I);
  }
  /// Whether the threads of a block may disagree on running Block.
  bool isPartial(const llvm::BasicBlock &Block) const {
    return Partial.contains(&Block);
  }
  /// The blocks after the branch that ends Block, until its paths have joined.
  llvm::SmallVector<llvm::BasicBlock *> regionOf(llvm::BasicBlock &Block) const;
  /// Where they join, or null if they never do.
  llvm::BasicBlock *joinOf(llvm::BasicBlock &Block) const;

private:
  void mark(llvm::Instruction &I);
  void markRegion(llvm::BasicBlock &Block);
  bool hasOneValueFromPartialBlocks(llvm::PHINode &Phi,
                                    llvm::BasicBlock &Branch) const;

  llvm::PostDominatorTree PostDominators;
  llvm::SmallPtrSet<const llvm::Instruction *, 32> Values;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> Partial;
  llvm::SmallVector<llvm::Instruction *> Pending;
};

} // namespace hipshot::spirv
