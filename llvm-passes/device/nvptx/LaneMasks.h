// Computes, in the code, the lanes that run each block of a function together
// when their wave is in lockstep.
#pragma once

#include "device/wave/Branches.h"
#include "device/wave/Stalls.h"

#include "llvm/IR/IRBuilder.h"

namespace hipshot::nvptx {

class LaneMasks {
public:
  /// No vote waits at NoWaiting, or for lanes that may be in one of Holds.
  /// With OrdersMemory, lanes that part first see each other's accesses.
  LaneMasks(llvm::Function &F, const wave::InstructionSet &NoWaiting,
            const llvm::SmallPtrSetImpl<llvm::BasicBlock *> &Holds,
            bool OrdersMemory);

  /// The constant -1 where every lane of a kernel's warp runs Block.
  llvm::Value *of(llvm::BasicBlock *Block);
  llvm::Value *existingLanes();
  /// Makes the function valid again.
  void finish();

private:
  using Blocks = llvm::SmallSetVector<llvm::BasicBlock *, 8>;
  using Edge = std::pair<llvm::BasicBlock *, llvm::BasicBlock *>;

  void studyBranches();
  llvm::Value *compute(llvm::BasicBlock *Block);
  llvm::Value *ofHeader(llvm::BasicBlock *Header);
  llvm::Value *whoeverIsHere(llvm::BasicBlock *Block);
  llvm::Value *voteAtBranch(llvm::BasicBlock *From, llvm::BasicBlock *To,
                            llvm::Value *Members);
  llvm::BasicBlock *funnel(llvm::ArrayRef<Edge> Edges, llvm::BasicBlock *To);
  llvm::Value *toValue(llvm::Value *Members);

  llvm::Function &F;
  const wave::InstructionSet &NoWaiting;
  const llvm::SmallPtrSetImpl<llvm::BasicBlock *> &Holds;
  bool OrdersMemory;
  llvm::DenseSet<const llvm::Value *> Divergent;
  std::unique_ptr<wave::Branches> Flow;
  llvm::DenseMap<llvm::BasicBlock *, llvm::Value *> Masks;
  llvm::Value *Existing = nullptr;
  /// The phis that were moved to memory, so that edges could be moved.
  llvm::SmallVector<llvm::AllocaInst *> Slots;
};

} // namespace hipshot::nvptx
