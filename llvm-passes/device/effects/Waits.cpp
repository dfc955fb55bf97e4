// A loop may be waiting for another block, kernel or the host if its exit
// depends on an atomic in global memory: through values, memory, calls or
// branches. A compare-and-swap that is retried with the value it last saw waits
// for nobody.

#include "device/effects/Effects.h"
#include "device/effects/Operations.h"

#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace hipshot;

static Value *stripBitCasts(Value *V) {
  while (isa<BitCastInst, FreezeInst>(V))
    V = cast<Instruction>(V)->getOperand(0);
  return V;
}

static bool expectsLastSeenValue(AtomicCmpXchgInst &Swap, const Cycle &Loop) {
  auto IsFresh = [&](Value *V) {
    V = stripBitCasts(V);
    auto *Load = dyn_cast<LoadInst>(V);
    return match(V, m_ExtractValue<0>(m_Specific(&Swap))) ||
           (Load && Loop.contains(Load->getParent()) &&
            Load->getPointerOperand() == Swap.getPointerOperand());
  };
  auto *Carried = dyn_cast<PHINode>(stripBitCasts(Swap.getCompareOperand()));
  if (!Carried || Carried->getParent() != Loop.getHeader())
    return IsFresh(Swap.getCompareOperand());
  return all_of(Carried->incoming_values(), [&](Use &Incoming) {
    return !Loop.contains(Carried->getIncomingBlock(Incoming)) ||
           IsFresh(Incoming);
  });
}

static bool exitsOnSuccess(AtomicCmpXchgInst &Swap, const Cycle &Loop) {
  auto *Branch = dyn_cast<BranchInst>(Swap.getParent()->getTerminator());
  if (!Branch || !Branch->isConditional())
    return false;
  return any_of(Swap.users(), [&](User *Succeeded) {
    if (!match(Succeeded, m_ExtractValue<1>(m_Value())))
      return false;
    std::optional<bool> Taken = isImpliedCondition(
        Succeeded, Branch->getCondition(), Swap.getDataLayout());
    return Taken && !Loop.contains(Branch->getSuccessor(*Taken ? 0 : 1));
  });
}

/// Every turn of such a loop tries the swap, and only a change made by another
/// thread causes a further turn.
static bool isRetryLoop(const Cycle &Loop) {
  return Loop.isReducible() && any_of(Loop.blocks(), [&](BasicBlock *Block) {
           bool IsOnlyLatch =
               all_of(predecessors(Loop.getHeader()), [&](BasicBlock *From) {
                 return From == Block || !Loop.contains(From);
               });
           return IsOnlyLatch && any_of(*Block, [&](Instruction &I) {
                    auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I);
                    return Swap && exitsOnSuccess(*Swap, Loop) &&
                           expectsLastSeenValue(*Swap, Loop);
                  });
         });
}

namespace {

/// Spreads "depends on an atomic" through a kernel.
class WaitFinder {
public:
  WaitFinder(const PointerTrace &Trace, FunctionAnalysisManager &Analyses)
      : Trace(Trace), Analyses(Analyses) {}

  Instruction *run();

private:
  Origins touchedBy(Instruction &I) const;
  void spreadFrom(Value &V);
  void spreadFromBranch(Instruction &Branch);
  void checkExit(Instruction &Exit, const BasicBlock &Decider);
  void forEachInstruction(function_ref<void(Instruction &)> Visit) const {
    for (Function *F : Trace.functions())
      for_each(instructions(*F), Visit);
  }

  const PointerTrace &Trace;
  FunctionAnalysisManager &Analyses;
  SetVector<Value *> Dependent;
  Origins DependentMemory;
  Instruction *Wait = nullptr;
};

} // namespace

Origins WaitFinder::touchedBy(Instruction &I) const {
  if (Value *Address = getLoadStorePointerOperand(&I))
    return Trace.originsOf(Address);
  Origins Touched;
  for (Value *Operand :
       isa<CallBase>(I) ? cast<CallBase>(I).args() : I.operands())
    if (Operand->getType()->isPointerTy())
      Touched.add(Trace.originsOf(Operand));
  return Touched;
}

/// Notes a wait if Exit leaves a loop in which Decider's branch is repeated.
void WaitFinder::checkExit(Instruction &Exit, const BasicBlock &Decider) {
  CycleInfo &Loops = Analyses.getResult<CycleAnalysis>(*Exit.getFunction());
  for (const Cycle *Loop = Loops.getCycle(&Decider); Loop;
       Loop = Loop->getParentCycle())
    if (Loop->contains(Exit.getParent()) &&
        any_of(successors(&Exit),
               [&](BasicBlock *To) { return !Loop->contains(To); }) &&
        !isRetryLoop(*Loop))
      Wait = &Exit;
}

void WaitFinder::spreadFromBranch(Instruction &Branch) {
  BasicBlock &Decider = *Branch.getParent();
  DomTreeNode *Join =
      Analyses.getResult<PostDominatorTreeAnalysis>(*Decider.getParent())
          .getNode(&Decider)
          ->getIDom();
  checkExit(Branch, Decider);

  SetVector<BasicBlock *> Region(from_range, successors(&Decider));
  for (size_t Next = 0; Next < Region.size(); ++Next) {
    BasicBlock *Block = Region[Next];
    Dependent.insert_range(make_pointer_range(Block->phis()));
    if (Join && Block == Join->getBlock())
      continue;
    for (Instruction &I : *Block)
      if (I.mayWriteToMemory() || isa<ReturnInst>(I))
        Dependent.insert(&I);
    checkExit(*Block->getTerminator(), Decider);
    Region.insert_range(successors(Block));
  }
}

void WaitFinder::spreadFrom(Value &V) {
  // The users of a function are its calls, which depend on what it returns.
  for (User *U : V.users())
    if (auto *I = dyn_cast<Instruction>(U);
        I && is_contained(Trace.functions(), I->getFunction()))
      Dependent.insert(I);

  auto *I = dyn_cast<Instruction>(&V);
  if (!I)
    return;
  auto *Call = dyn_cast<CallBase>(I);
  if (Call && classifyCall(*Call) == CallKind::Defined) {
    Function &Callee = *Call->getCalledFunction();
    Dependent.insert_range(make_pointer_range(Callee.args()));
    for (Instruction &Inner : instructions(Callee))
      if (Inner.mayWriteToMemory())
        Dependent.insert(&Inner);
  } else if (isa<ReturnInst>(I)) {
    Dependent.insert(I->getFunction());
  } else if (I->isTerminator()) {
    spreadFromBranch(*I);
  } else if (I->mayWriteToMemory()) {
    DependentMemory.add(touchedBy(*I));
  }
}

Instruction *WaitFinder::run() {
  forEachInstruction([&](Instruction &I) {
    if (mayBeAtomic(I) && !I.use_empty() && touchedBy(I).mayBeGlobal())
      Dependent.insert(&I);
  });
  if (!Dependent.empty() && hasRecursion(Trace.kernel()))
    return cast<Instruction>(Dependent.front());

  for (size_t Next = 0; Next < Dependent.size() && !Wait;) {
    while (Next < Dependent.size() && !Wait)
      spreadFrom(*Dependent[Next++]);
    forEachInstruction([&](Instruction &I) {
      if (I.mayReadFromMemory() && touchedBy(I).mayOverlap(DependentMemory))
        Dependent.insert(&I);
    });
  }
  return Wait;
}

Instruction *hipshot::findWait(const PointerTrace &Trace,
                               FunctionAnalysisManager &Analyses) {
  return WaitFinder(Trace, Analyses).run();
}
