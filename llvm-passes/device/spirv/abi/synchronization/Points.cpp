#include "device/spirv/abi/synchronization/Points.h"
#include "device/spirv/abi/Passes.h"
#include "device/spirv/abi/support/SupportLibrary.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace hipshot::spirv {

Point classifyPoint(const Instruction &I) {
  return StringSwitch<Point>(calledPrimitive(I))
      .Case("__hipshot_barrier", Point::Barrier)
      .Case("__hipshot_barrier_count", Point::Count)
      .Case("__hipshot_warp_barrier", Point::WarpBarrier)
      .Case("__hipshot_shuffle", Point::Shuffle)
      .Case("__hipshot_ballot", Point::Ballot)
      .Default(Point::None);
}

bool holdsPoint(const BasicBlock *Block) { return any_of(*Block, isPoint); }

bool holdsWarpPoint(const BasicBlock *Block) {
  return any_of(*Block, [](const Instruction &I) {
    return isWarpPoint(classifyPoint(I));
  });
}

bool holdsBlockPoint(const BasicBlock *Block) {
  return any_of(*Block, [](const Instruction &I) {
    return isPoint(I) && !isWarpPoint(classifyPoint(I));
  });
}

static void insertWarpBarrier(Instruction &Before) {
  IRBuilder<> Builder(&Before);
  callSupport(Builder, "__hipshot_warp_barrier", Builder.getVoidTy());
}

/// The device library limits each operation to the active lanes, which costs a
/// ballot that changes nothing here.
static void dropActiveMasks(Function &Kernel) {
  using namespace PatternMatch;
  auto IsBallot = [](Value *V, BasicBlock &Block) {
    auto *I = dyn_cast<Instruction>(V);
    return I && I->getParent() == &Block && classifyPoint(*I) == Point::Ballot;
  };
  auto IsMask = [&](Value *V, BasicBlock &Block) {
    return IsBallot(V, Block) &&
           match(cast<CallInst>(V)->getOperand(0), m_One());
  };
  for (BasicBlock &Block : Kernel) {
    for (Instruction &I : Block)
      if (Value *A = nullptr, *B = nullptr;
          match(&I,
                m_And(m_ZExtOrSelf(m_Value(A)), m_ZExtOrSelf(m_Value(B)))) &&
          IsBallot(A, Block) && IsBallot(B, Block) &&
          (IsMask(A, Block) || IsMask(B, Block)))
        I.replaceAllUsesWith(I.getOperand(IsMask(A, Block) ? 1 : 0));
    for (Instruction &I : make_early_inc_range(reverse(Block)))
      if (isInstructionTriviallyDead(&I) ||
          (I.use_empty() && IsMask(&I, Block)))
        I.eraseFromParent();
  }
}

static bool isVolatileSharedAccess(const Instruction &I) {
  if (!isa<LoadInst, StoreInst>(I) || !I.isVolatile())
    return false;
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(getLoadStorePointerOperand(&I), Objects, nullptr,
                       /*MaxLookup=*/0);
  return any_of(Objects, [](const Value *Object) {
    return Object->getType()->getPointerAddressSpace() == SharedSpace;
  });
}

/// Programs exchange values within a warp through volatile shared memory, and
/// count on its lanes running in step.
static void keepVolatileAccessesInStep(Function &Kernel) {
  for (BasicBlock &Block : Kernel) {
    bool OnlyLoadsSincePoint = false;
    for (Instruction &I : Block) {
      if (isVolatileSharedAccess(I)) {
        bool FollowsPoint = I.getPrevNode() && isPoint(*I.getPrevNode());
        if (!FollowsPoint && (!OnlyLoadsSincePoint || isa<StoreInst>(I)))
          insertWarpBarrier(I);
        OnlyLoadsSincePoint = isa<LoadInst>(I);
      } else if (I.mayWriteToMemory()) {
        OnlyLoadsSincePoint = isPoint(I);
      }
    }
  }
}

static bool takesTicket(const Instruction &I) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return Update && Update->getOperation() == AtomicRMWInst::Add &&
         !PatternMatch::match(Update->getValOperand(), PatternMatch::m_Zero());
}

/// Whether a turn of L may leave V as it was, for all that this thread does.
static bool mayRepeat(const Value *V, const Loop &L,
                      SmallPtrSetImpl<const Value *> &Seen) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I) || !Seen.insert(I).second)
    return true;
  if (I->getParent() != L.getHeader() || !isa<PHINode>(I))
    return all_of(I->operand_values(), [&](const Value *Operand) {
      return mayRepeat(Operand, L, Seen);
    });
  SetVector<const Value *> Choices(from_range, I->operand_values());
  for (size_t Next = 0; Next != Choices.size(); ++Next)
    if (const auto *Choice = dyn_cast<Instruction>(Choices[Next]);
        isa_and_present<PHINode, SelectInst>(Choice) && L.contains(Choice))
      Choices.insert_range(Choice->operand_values());
  return Choices.contains(I);
}

bool polls(const Instruction &I, const Loop &L) {
  SmallPtrSet<const Value *, 8> Seen;
  return (I.isAtomic() || I.isVolatile()) && !takesTicket(I) &&
         mayRepeat(&I, L, Seen);
}

bool decidesBranch(Instruction &Root, const Loop &L) {
  SetVector<Instruction *> Reached;
  Reached.insert(&Root);
  for (size_t I = 0; I != Reached.size(); ++I)
    for (User *U : Reached[I]->users())
      if (auto *Next = cast<Instruction>(U); L.contains(Next))
        Reached.insert(Next);
  return any_of(Reached, [](Instruction *I) { return I->isTerminator(); });
}

/// Whether L may wait for another thread, which must then get its turn.
static bool maySpin(const Loop &L) {
  return none_of(L.blocks(), holdsPoint) &&
         any_of(L.blocks(), [&](BasicBlock *Block) {
           return any_of(*Block, [&](Instruction &I) {
             return polls(I, L) && decidesBranch(I, L);
           });
         });
}

void addPointsToBackEdges(Function &Kernel,
                          function_ref<bool(const Loop &)> NeedsPoint) {
  DominatorTree Dominators(Kernel);
  LoopInfo Loops(Dominators);
  SmallVector<Loop *> Chosen = Loops.getLoopsInPreorder();
  erase_if(Chosen, [&](Loop *L) { return !NeedsPoint(*L); });

  for (Loop *L : Chosen) {
    SmallVector<BasicBlock *> Latches;
    L->getLoopLatches(Latches);
    insertWarpBarrier(*SplitBlockPredecessors(L->getHeader(), Latches, ".again",
                                              &Dominators, &Loops)
                           ->getTerminator());
  }
}

void settlePoints(Function &Kernel) {
  if (Kernel.hasFnAttribute(SettledAttribute))
    return;
  for (Instruction &I : make_early_inc_range(instructions(Kernel))) {
    StringRef Name = calledPrimitive(I);
    if (Name == HiddenName)
      I.replaceAllUsesWith(I.getOperand(0));
    if (Name == AnchorName || Name == HiddenName)
      I.eraseFromParent();
  }
  removeUnreachableBlocks(Kernel);
  dropActiveMasks(Kernel);
  keepVolatileAccessesInStep(Kernel);
  addPointsToBackEdges(Kernel, maySpin);
}

SmallVector<BasicBlock *> orderBlocks(Function &Kernel, const LoopInfo &Loops) {
  // A block's place is that of its loop's header, then its own number.
  DenseMap<BasicBlock *, SmallVector<unsigned, 4>> Places;
  auto Order = to_vector(ReversePostOrderTraversal<Function *>(&Kernel));
  for (BasicBlock *Block : Order) {
    Loop *Around = Loops.getLoopFor(Block);
    if (Loops.isLoopHeader(Block))
      Around = Around->getParentLoop();
    auto Place = Places.lookup(Around ? Around->getHeader() : nullptr);
    Place.push_back(Places.size());
    Places[Block] = std::move(Place);
  }
  llvm::sort(Order, [&](BasicBlock *A, BasicBlock *B) {
    return Places.at(A) < Places.at(B);
  });
  return Order;
}

} // namespace hipshot::spirv
