// A lane that has yet to write what a loop polls must not wait for the lanes in
// that loop. But a vote or shuffle after the loop has no meaning unless it does
// wait, and shows that the program counts on no such write. Only a lock, which
// is known by its address, overrules that.

#include "device/wave/Stalls.h"

#include "device/effects/Operations.h"
#include "device/wave/Flatten.h"
#include "device/wave/SharedAccesses.h"

#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace hipshot;
using namespace hipshot::wave;

#define DEBUG_TYPE "hipshot-lockstep"

static bool isBlockBarrier(const Instruction &I) {
  return roleOf(I).Kind == Role::BlockBarrier;
}

/// Null if I may touch any memory.
static Value *addressOf(const Instruction &I) {
  std::optional<MemoryLocation> Place = MemoryLocation::getOrNone(&I);
  return Place ? const_cast<Value *>(Place->Ptr) : nullptr;
}

InstructionSet
wave::reachForward(ArrayRef<const Instruction *> Starts,
                   function_ref<bool(const Instruction &)> Stops) {
  InstructionSet Reached;
  for (SmallVector<const Instruction *> Left(Starts); !Left.empty();) {
    const Instruction *I = Left.pop_back_val();
    if (!Reached.insert(I).second || Stops(*I))
      continue;
    if (!I->isTerminator())
      Left.push_back(I->getNextNode());
    else
      for (const BasicBlock *To : successors(I))
        Left.push_back(&To->front());
  }
  return Reached;
}

/// What may come before Ends with no block barrier in between.
static InstructionSet reachBackward(ArrayRef<const Instruction *> Ends) {
  InstructionSet Reached;
  for (SmallVector<const Instruction *> Left(Ends); !Left.empty();) {
    const Instruction *I = Left.pop_back_val();
    if (isBlockBarrier(*I) || !Reached.insert(I).second)
      continue;
    if (I->getPrevNode())
      Left.push_back(I->getPrevNode());
    else
      for (const BasicBlock *From : predecessors(I->getParent()))
        Left.push_back(From->getTerminator());
  }
  return Reached;
}

/// Whether each turn of L expects the value that the last one found.
static bool isRetry(const AtomicCmpXchgInst &Swap, const Loop &L) {
  SetVector<const Value *> Sources;
  Sources.insert(Swap.getCompareOperand());
  bool Fresh = false;
  for (size_t Next = 0; Next != Sources.size(); ++Next) {
    const auto *I = dyn_cast<Instruction>(Sources[Next]);
    if (I == &Swap) {
      Fresh = true;
    } else if (!I || !L.contains(I) ||
               !isa<PHINode, CastInst, ExtractValueInst>(I)) {
      return false;
    } else if (I->getParent() == L.getHeader() && isa<PHINode>(I)) {
      Sources.insert(
          cast<PHINode>(I)->getIncomingValueForBlock(L.getLoopLatch()));
    } else {
      Sources.insert_range(I->operand_values());
    }
  }
  return Fresh;
}

static bool countsUp(const User *U) {
  using namespace PatternMatch;
  const auto *Update = dyn_cast<AtomicRMWInst>(U);
  return Update && Update->getOperation() == AtomicRMWInst::Add &&
         match(Update->getValOperand(), m_StrictlyPositive());
}

/// Whether I draws from a counter that L does not give back to.
static bool drawsTicket(const Instruction &I, const Loop &L) {
  return countsUp(&I) && all_of(I.getOperand(0)->users(), [&](const User *U) {
           return !isa<AtomicRMWInst>(U) || countsUp(U) ||
                  !L.contains(cast<Instruction>(U));
         });
}

namespace {

class StallFinder {
public:
  StallFinder(Function &F, const Flattener &Functions,
              FunctionAnalysisManager &Analyses, Plan &Wanted)
      : F(F), Functions(Functions), Analyses(Analyses), Wanted(Wanted) {}

  void visit(const Loop &L);
  void visit(CallBase &Call);

private:
  bool maySignal(const Instruction &I) const;
  bool decidesExit(Instruction &Poll, const Loop &L);
  bool protectLock(Instruction &Poll, const Loop &L);
  void protectWriters(Instruction &Poll);

  Function &F;
  const Flattener &Functions;
  FunctionAnalysisManager &Analyses;
  Plan &Wanted;
};

} // namespace

/// Whether I is a call that may poll, or write what is polled, out of sight.
bool StallFinder::maySignal(const Instruction &I) const {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && roleOf(I).Kind == Role::None &&
         ((Functions.traitsOf(*Call) & (UsesAtomics | UsesVolatile)) ||
          mayBeAtomic(I) ||
          (Call->isInlineAsm() && classifyCall(*Call) == CallKind::Opaque));
}

bool StallFinder::decidesExit(Instruction &Poll, const Loop &L) {
  auto &PostDominators = Analyses.getResult<PostDominatorTreeAnalysis>(F);
  SetVector<Instruction *> Dependent;
  Dependent.insert(&Poll);
  for (size_t Next = 0; Next != Dependent.size(); ++Next) {
    Instruction *I = Dependent[Next];
    for (User *U : I->users())
      if (L.contains(cast<Instruction>(U)))
        Dependent.insert(cast<Instruction>(U));
    // A flag in a local variable that is not in a register.
    if (auto *Store = dyn_cast<StoreInst>(I);
        Store &&
        isa<AllocaInst>(getUnderlyingObject(Store->getPointerOperand())))
      return true;
    if (!I->isTerminator())
      continue;
    SetVector<BasicBlock *> Decided(from_range, successors(I));
    for (size_t Each = 0; Each != Decided.size(); ++Each) {
      BasicBlock *Block = Decided[Each];
      if (!L.contains(Block))
        return true;
      Dependent.insert_range(make_pointer_range(Block->phis()));
      if (!PostDominators.dominates(Block, I->getParent()))
        Decided.insert_range(successors(Block));
    }
  }
  return false;
}

/// If Poll takes a lock that the same lane gives back after L, keeps that lane
/// from waiting in between.
bool StallFinder::protectLock(Instruction &Poll, const Loop &L) {
  auto *Update = dyn_cast<AtomicRMWInst>(&Poll);
  if (!isa<AtomicCmpXchgInst>(Poll) &&
      !(Update && Update->getOperation() != AtomicRMWInst::Add))
    return false;
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  auto &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  auto Unlocks = [&](const Instruction &I) {
    return I.mayWriteToMemory() && !L.contains(&I) && addressOf(I) &&
           Evolution.getSCEV(addressOf(I)) ==
               Evolution.getSCEV(addressOf(Poll)) &&
           Dominators.dominates(&Poll, &I);
  };
  InstructionSet Held = reachForward(&Poll, [&](const Instruction &I) {
    return Unlocks(I) || isBlockBarrier(I);
  });
  if (none_of(Held, [&](const Instruction *I) { return Unlocks(*I); }))
    return false;
  Wanted.NoWaiting.insert_range(Held);
  return true;
}

/// Whether I may write what Poll reads, for another thread to see at once.
static bool mayEndWait(const Instruction &I, const Instruction &Poll) {
  const Value *Written = addressOf(I), *Polled = addressOf(Poll);
  if (!Written || isa<LoadInst>(I) || &I == &Poll)
    return false;
  if (I.isAtomic() || I.isVolatile())
    return !Polled || mayShareObject(Written, Polled);
  return Polled && getUnderlyingObject(Written) == getUnderlyingObject(Polled);
}

void StallFinder::protectWriters(Instruction &Poll) {
  SmallVector<const Instruction *> Writes;
  for (Instruction &I : instructions(F))
    if (maySignal(I) || mayEndWait(I, Poll) ||
        (isa<ReturnInst>(I) && !F.hasKernelCallingConv()))
      Writes.push_back(&I);
  InstructionSet After = reachForward(&Poll, isBlockBarrier);
  InstructionSet Before = reachBackward(&Poll);
  InstructionSet BeforeWrites = reachBackward(Writes);
  auto Votes = [&](const Instruction *I) {
    return roleOf(*I).Kind == Role::Maskless && BeforeWrites.contains(I);
  };
  if (any_of(After, Votes))
    return;

  // Lanes in another branch may be the writers too.
  SmallVector<const Instruction *> Starts;
  for (const Instruction &I : instructions(F))
    if (Before.contains(&I) && I.isTerminator())
      Starts.push_back(&I);
  for (const Instruction *I : reachForward(Starts, isBlockBarrier))
    if (BeforeWrites.contains(I) && !Before.contains(I) && !Votes(I))
      Wanted.NoWaiting.insert(I);
  for (const Instruction *I : After)
    if (BeforeWrites.contains(I))
      Wanted.NoWaiting.insert(I);
}

void StallFinder::visit(const Loop &L) {
  SmallVector<Instruction *> Body;
  for (BasicBlock *Block : L.blocks())
    append_range(Body, make_pointer_range(*Block));
  bool HasFence = any_of(Body, [](Instruction *I) {
    return acquiredOrdering(*I) != Ordering::None && !isBlockBarrier(*I) &&
           !roleOf(*I).OrdersMemory;
  });
  erase_if(Body, [&](Instruction *I) {
    auto *Swap = dyn_cast<AtomicCmpXchgInst>(I);
    bool MayChange = I->isAtomic() || I->isVolatile() || maySignal(*I) ||
                     (HasFence && isa<LoadInst>(I));
    return !MayChange || I->use_empty() || drawsTicket(*I, L) ||
           (Swap && isRetry(*Swap, L)) || !decidesExit(*I, L);
  });
  if (Body.empty() ||
      !isa<SCEVCouldNotCompute>(
          Analyses.getResult<ScalarEvolutionAnalysis>(F)
              .getSymbolicMaxBackedgeTakenCount(
                  Analyses.getResult<LoopAnalysis>(F).getLoopFor(
                      L.getHeader()))))
    return;

  LLVM_DEBUG(dbgs() << "a loop may wait at" << *Body.front() << '\n');
  Wanted.Polls.push_back(L.getLoopLatch()->getTerminator());
  if (none_of(Body, [&](Instruction *Poll) { return protectLock(*Poll, L); }))
    for (Instruction *Poll : Body)
      protectWriters(*Poll);
}

void StallFinder::visit(CallBase &Call) {
  if (Functions.traitsOf(Call) & (UsesAtomics | UsesVolatile))
    protectWriters(Call);
}

void wave::findStalls(Function &F, const Branches &Flow,
                      const Flattener &Functions,
                      FunctionAnalysisManager &Analyses, Plan &Wanted) {
  StallFinder Finder(F, Functions, Analyses, Wanted);
  for (const Loop *L : Flow.Loops.getLoopsInPreorder())
    Finder.visit(*L);
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Finder.visit(*Call);
}

#undef DEBUG_TYPE
