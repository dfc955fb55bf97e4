// Cuts a zone into steps that hold no point but at their start, and lays them
// out in the order of lockstep. Each thread keeps the number of its next step:
//
//   Active = Next == 3;
//   Result = point(Active ? Operand : 0);
//   if (Active) { the step's blocks, which end by setting Next }
//   ... step 4 ...
//   if (any thread's Next is the first step of this loop) repeat it;
#include "device/spirv/abi/support/SupportLibrary.h"
#include "device/spirv/abi/synchronization/Meeting.h"
#include "device/spirv/abi/synchronization/Points.h"
#include "device/spirv/abi/synchronization/Spills.h"
#include "device/spirv/abi/synchronization/Zones.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace hipshot::spirv {

namespace {

struct Step {
  SmallVector<BasicBlock *, 2> Blocks;
  /// The innermost loop around it that holds a point.
  const Loop *Around;
  /// Where all threads come before and after it.
  BasicBlock *Before = nullptr, *After = nullptr;
};

class Predicator {
public:
  Predicator(Function &Kernel, const LoopInfo &Loops);
  /// Order holds the zone's blocks.
  void predicate(const Zone &Part, ArrayRef<BasicBlock *> Order);

private:
  const Loop *loopAround(BasicBlock *Block) const;
  void formSteps(const Zone &Part, ArrayRef<BasicBlock *> Order);
  void leaveThrough(BasicBlock *From, unsigned Own);
  void guard(unsigned Number);
  void repeatWhileAnyIsAt(unsigned Number);
  Value *isAt(unsigned Number) {
    return Builder.CreateICmpEQ(Builder.CreateLoad(Word, Next),
                                Builder.getInt32(Number));
  }
  BasicBlock *createBlock(StringRef Name) {
    return BasicBlock::Create(Kernel.getContext(), Name, &Kernel);
  }

  Function &Kernel;
  const LoopInfo &Loops;
  SmallPtrSet<const Loop *, 8> HoldingPoints;
  IRBuilder<> Builder;
  Type *Word;
  Value *Next, *Round;
  /// Of the current zone. The first is its entry, and the last its exit.
  SmallVector<Step, 0> Steps;
  DenseMap<BasicBlock *, unsigned> StepOf;
};

} // namespace

Predicator::Predicator(Function &Kernel, const LoopInfo &Loops)
    : Kernel(Kernel), Loops(Loops),
      Builder(&Kernel.front(), Kernel.front().begin()),
      Word(Builder.getInt32Ty()), Next(createLocal(Builder, Word, "step")),
      Round(createLocal(Builder, Word, "round")) {
  Builder.CreateStore(Builder.getInt32(0), Round);
  for (const Loop *L : Loops.getLoopsInPreorder())
    if (any_of(L->blocks(), holdsPoint))
      HoldingPoints.insert(L);
}

const Loop *Predicator::loopAround(BasicBlock *Block) const {
  const Loop *L = Loops.getLoopFor(Block);
  while (L && !HoldingPoints.contains(L))
    L = L->getParentLoop();
  return L;
}

void Predicator::formSteps(const Zone &Part, ArrayRef<BasicBlock *> Order) {
  Steps = {{{Part.Entry}, loopAround(Part.Entry)}};
  StepOf = {{Part.Entry, 0}};
  for (BasicBlock *Block : Order) {
    // A back edge comes from a block that has no step yet.
    SmallSetVector<unsigned, 2> Sources;
    for (BasicBlock *From : predecessors(Block))
      if (auto Known = StepOf.find(From); Known != StepOf.end())
        Sources.insert(Known->second);
    unsigned Number = Sources.front();
    if (Sources.size() != 1 || isPoint(Block->front()) ||
        Steps[Number].Around != loopAround(Block)) {
      Number = Steps.size();
      Steps.push_back({{}, loopAround(Block)});
    }
    Steps[Number].Blocks.push_back(Block);
    StepOf[Block] = Number;
  }
  StepOf[Part.Exit] = Steps.size();
  Steps.push_back({{Part.Exit}, Steps.front().Around});
}

/// Has From's edges to the start of a step only note that step.
void Predicator::leaveThrough(BasicBlock *From, unsigned Own) {
  for (BasicBlock *To :
       SmallSetVector<BasicBlock *, 2>(from_range, successors(From))) {
    unsigned Number = StepOf.at(To);
    // A loop with no point runs to its end within one step.
    bool Repeats =
        Loops.isLoopHeader(To) && HoldingPoints.contains(Loops.getLoopFor(To));
    if (Number == Own && !Repeats)
      continue;
    IRBuilder<> Edge(createBlock("leave"));
    Edge.CreateStore(Edge.getInt32(Number), Next);
    Edge.CreateBr(Steps[Own].After);
    assert(To == Steps[Number].Blocks.front() && "a step has one entry");
    From->getTerminator()->replaceSuccessorWith(To, Edge.GetInsertBlock());
  }
}

void Predicator::guard(unsigned Number) {
  Step &Own = Steps[Number];
  Own.Before = createBlock("step");
  Builder.CreateBr(Own.Before);
  Builder.SetInsertPoint(Own.Before);
  Value *Active = isAt(Number);
  BasicBlock *First = Own.Blocks.front();
  if (auto *Call = dyn_cast<CallInst>(&First->front());
      Call && isPoint(*Call)) {
    for (Use &Operand : Call->args())
      Operand = Builder.CreateSelect(Active, Operand, Builder.getInt32(0));
    Call->moveBefore(*Own.Before, Own.Before->end());
  }
  Builder.CreateCondBr(Active, First, Own.After);
}

void Predicator::repeatWhileAnyIsAt(unsigned Number) {
  Value *Turn =
      Builder.CreateAdd(Builder.CreateLoad(Word, Round), Builder.getInt32(1));
  Builder.CreateStore(Turn, Round);
  Value *State = Builder.CreateSelect(isAt(Number), Builder.getInt32(Starting),
                                      Builder.getInt32(Finished));
  Value *Decision =
      callSupport(Builder, "__hipshot_meet_at_barrier", Word, {State, Turn});
  BasicBlock *Done = createBlock("done");
  Builder.CreateCondBr(Builder.CreateICmpEQ(Decision, Builder.getInt32(unsigned(
                                                          Verdict::Leave))),
                       Done, Steps[Number].Before);
  Builder.SetInsertPoint(Done);
}

void Predicator::predicate(const Zone &Part, ArrayRef<BasicBlock *> Order) {
  formSteps(Part, Order);
  for (Step &Each : drop_begin(Steps))
    for (PHINode &Phi : make_early_inc_range(Each.Blocks.front()->phis()))
      DemotePHIToStack(&Phi);

  for (unsigned Number = 0; Number + 1 != Steps.size(); ++Number) {
    Step &Own = Steps[Number];
    Own.After = createBlock("stepped");
    for (BasicBlock *Block : Own.Blocks)
      leaveThrough(Block, Number);
    if (Number != 0)
      guard(Number);
    Builder.SetInsertPoint(Own.After);
    for (const Loop *L = Own.Around;
         L && Part.Blocks.contains(L->getHeader()) &&
         !L->contains(Steps[Number + 1].Around);
         L = L->getParentLoop())
      repeatWhileAnyIsAt(StepOf.at(L->getHeader()));
  }
  Builder.CreateBr(Part.Exit);
}

/// Gives each point a block of its own to start, and the zone its own exit.
static void splitZone(Zone &Part) {
  for (size_t Index = 0; Index != Part.Blocks.size(); ++Index) {
    BasicBlock *Block = Part.Blocks[Index];
    auto Rest = drop_begin(*Block);
    if (auto Found = find_if(Rest, isPoint); Found != Rest.end())
      Part.Blocks.insert(Block->splitBasicBlock(Found, "point"));
  }
  SmallSetVector<BasicBlock *, 4> Leaving;
  for (BasicBlock *From : predecessors(Part.Exit))
    if (From == Part.Entry || Part.Blocks.contains(From))
      Leaving.insert(From);
  Part.Exit = SplitBlockPredecessors(Part.Exit, Leaving.getArrayRef(), ".zone");
}

void predicateZones(Function &Kernel, MutableArrayRef<Zone> Zones) {
  dropLifetimes(Kernel);
  for_each(Zones, splitZone);
  LoopInfo Loops{DominatorTree(Kernel)};
  SmallVector<BasicBlock *> Order = orderBlocks(Kernel, Loops);
  Predicator Layout(Kernel, Loops);
  for (const Zone &Part : Zones)
    Layout.predicate(Part, filter_to_vector(Order, [&](BasicBlock *Block) {
                       return Part.Blocks.contains(Block);
                     }));
  repairDominance(Kernel, /*MostInRegisters=*/SIZE_MAX);
}

} // namespace hipshot::spirv
