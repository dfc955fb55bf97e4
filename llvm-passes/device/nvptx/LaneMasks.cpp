// A block's lanes are those of its nearest dominator in the same loop, less any
// that take a way past it. If one branch decides that, the lanes vote there.
// Otherwise all the ways are led through one new block, which holds the vote.

#include "device/nvptx/LaneMasks.h"

#include "device/wave/LaneValues.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace hipshot;
using namespace hipshot::nvptx;

#define DEBUG_TYPE "hipshot-lockstep"

STATISTIC(NumVotes, "Number of votes on which lanes take a branch");
STATISTIC(NumFunnels, "Number of blocks added for lanes to meet in");

LaneMasks::LaneMasks(Function &F, const wave::InstructionSet &NoWaiting,
                     const SmallPtrSetImpl<BasicBlock *> &Holds,
                     bool OrdersMemory)
    : F(F), NoWaiting(NoWaiting), Holds(Holds), OrdersMemory(OrdersMemory),
      // A branch that is wrongly taken for uniform would hang the warp.
      Divergent(wave::findDivergent(F, wave::Loads::MayRace)) {
  studyBranches();
}

void LaneMasks::studyBranches() {
  Flow = std::make_unique<wave::Branches>(
      F, [&](const Instruction &I) { return Divergent.contains(&I); });
}

Value *LaneMasks::existingLanes() {
  if (!Existing) {
    IRBuilder<> Builder(&F.front(), F.front().getFirstNonPHIOrDbgOrAlloca());
    Existing =
        Builder.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync,
                                {Builder.getInt32(-1), Builder.getTrue()});
  }
  return Existing;
}

Value *LaneMasks::toValue(Value *Members) {
  return isa<Constant>(Members) ? existingLanes() : Members;
}

Value *LaneMasks::of(BasicBlock *Block) {
  if (Value *Known = Masks.lookup(Block))
    return Known;
  Value *Members = compute(Block);
  return Masks[Block] = Members;
}

Value *LaneMasks::whoeverIsHere(BasicBlock *Block) {
  return IRBuilder<>(Block, Block->getFirstNonPHIOrDbgOrAlloca())
      .CreateIntrinsic(Intrinsic::nvvm_activemask, {});
}

Value *LaneMasks::ofHeader(BasicBlock *Header) {
  const Loop *L = Flow->Loops.getLoopFor(Header);
  BasicBlock *Before = L->getLoopPredecessor(), *Latch = L->getLoopLatch();
  assert(Before && Latch && Latch->getSingleSuccessor() &&
         "a loop was not normalised");
  bool LosesLanes = Flow->losesLanes(*L);
  Value *First = of(Before);
  if (!LosesLanes)
    return First;
  auto *Members =
      PHINode::Create(First->getType(), 2, "lanes", Header->begin());
  Masks[Header] = Members;
  Members->addIncoming(toValue(First), Before);
  Members->addIncoming(toValue(of(Latch)), Latch);
  return Members;
}

Value *LaneMasks::voteAtBranch(BasicBlock *From, BasicBlock *To,
                               Value *Members) {
  Instruction *Branch = From->getTerminator();
  IRBuilder<> Builder(Branch);
  Value *Takes = nullptr;
  if (auto *Switch = dyn_cast<SwitchInst>(Branch)) {
    bool IsDefault = Switch->getDefaultDest() == To;
    Takes = Builder.getFalse();
    for (auto Case : Switch->cases())
      if ((Case.getCaseSuccessor() == To) != IsDefault)
        Takes = Builder.CreateOr(
            Builder.CreateICmpEQ(Switch->getCondition(), Case.getCaseValue()),
            Takes);
    if (IsDefault)
      Takes = Builder.CreateNot(Takes);
  } else {
    Takes = cast<BranchInst>(Branch)->getCondition();
    if (Branch->getSuccessor(0) != To)
      Takes = Builder.CreateNot(Takes);
  }
  ++NumVotes;
  if (OrdersMemory)
    Builder.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {Members});
  return Builder.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync,
                                 {Members, Takes});
}

/// Leads Edges through a new block, which branches to To or to all the rest.
BasicBlock *LaneMasks::funnel(ArrayRef<Edge> Edges, BasicBlock *To) {
  ++NumFunnels;
  Blocks Targets;
  Targets.insert(To);
  Targets.insert_range(make_second_range(Edges));
  for (BasicBlock *Target : Targets)
    for (PHINode &Phi : make_early_inc_range(Target->phis()))
      if (AllocaInst *Slot = DemotePHIToStack(&Phi))
        Slots.push_back(Slot);

  auto Create = [&](StringRef Name) {
    return BasicBlock::Create(F.getContext(), Name, &F, To);
  };
  BasicBlock *Meet = Create("meet"), *Rest = Create("others");
  IRBuilder<> Builder(Meet);
  PHINode *Way = Builder.CreatePHI(Builder.getInt32Ty(), Edges.size(), "way");
  Divergent.insert(Builder.CreateCondBr(Builder.CreateIsNull(Way), To, Rest));
  Builder.SetInsertPoint(Rest);
  SwitchInst *Others = Builder.CreateSwitch(Way, Targets[1]);
  Divergent.insert(Others);
  for (unsigned Number : seq<unsigned>(2, Targets.size()))
    Others->addCase(Builder.getInt32(Number), Targets[Number]);

  for (auto [From, Target] : Edges) {
    BasicBlock *Step = Create("way");
    From->getTerminator()->replaceSuccessorWith(Target, Step);
    BranchInst::Create(Meet, Step);
    Way->addIncoming(Builder.getInt32(find(Targets, Target) - Targets.begin()),
                     Step);
  }
  studyBranches();
  return Meet;
}

Value *LaneMasks::compute(BasicBlock *Block) {
  if (Block->isEntryBlock())
    return F.hasKernelCallingConv()
               ? Constant::getAllOnesValue(Type::getInt32Ty(F.getContext()))
               : whoeverIsHere(Block);
  if (Flow->Loops.isLoopHeader(Block))
    return ofHeader(Block);
  DomTreeNode *Node = Flow->Dominators.getNode(Block)->getIDom();
  while (Flow->Loops.getLoopFor(Node->getBlock()) !=
         Flow->Loops.getLoopFor(Block))
    Node = Node->getIDom();
  BasicBlock *Above = Node->getBlock();

  Blocks Between;
  Between.insert_range(predecessors(Block));
  for (size_t Next = 0; Next != Between.size(); ++Next)
    if (BasicBlock *Each = Between[Next]; Each != Above)
      Between.insert_range(predecessors(Each));
  SmallSetVector<Edge, 8> Edges;
  bool MayPass = false, MayPart = false, MayHang = false;
  for (BasicBlock *From : Between) {
    const wave::Split *Parting = Flow->splitAt(From);
    MayPart |= Parting && Parting->Region.contains(Block);
    MayHang |= (From != Above && Holds.contains(From)) ||
               NoWaiting.contains(From->getTerminator());
    for (BasicBlock *To : successors(From)) {
      if (!Between.contains(To) && !Flow->isDoomed(To)) {
        Edges.insert({From, To});
        MayPass |= To != Block;
      }
    }
  }
  if (!MayPass || !MayPart)
    return of(Above);
  if (MayHang)
    return whoeverIsHere(Block);
  // A mask stays right when other edges are moved, but a branch does not.
  if (!Masks.contains(Above)) {
    of(Above);
    return of(Block);
  }
  Value *Members = Masks[Above];
  if (Between.size() == 1)
    return voteAtBranch(Above, Block, Members);
  return voteAtBranch(funnel(Edges.getArrayRef(), Block), Block, Members);
}

void LaneMasks::finish() {
  DominatorTree &Dominators = Flow->Dominators;
  SmallVector<Instruction *> Broken;
  for (Instruction &I : instructions(F))
    if (any_of(I.uses(), [&](Use &U) { return !Dominators.dominates(&I, U); }))
      Broken.push_back(&I);
  for (Instruction *I : Broken)
    Slots.push_back(DemoteRegToStack(*I));
  PromoteMemToReg(Slots, Dominators);
}

#undef DEBUG_TYPE
