// A driver's code generator takes quadratic time over the cases of one
// function. So the cases of a very large switch move into functions, a run of
// values each:
//
//   if (First <= Key && Key <= Last)
//     part(Key, ...);        // switch (Key) { case First: ... case Last: ... }
//   ...                      // The other parts, if that one had no such case.
//   switch (Key) { ... }     // The cases that stay, and the default.
//
// A case that waits for other threads stays.
#include "device/spirv/Outline.h"
#include "device/spirv/Passes.h"
#include "device/spirv/SharedBody.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-spirv-cut-switches"

STATISTIC(NumSwitchParts, "Number of functions made of a switch's cases");

namespace {

cl::opt<unsigned> CasesInPart(
    "hipshot-debug-cases-in-part", cl::Hidden, cl::init(256),
    cl::desc("Cut a switch that has twice as many cases into parts"));

/// Code that only the switch leads to.
struct Arm {
  SmallVector<ConstantInt *, 1> Keys;
  /// The first is where the switch goes.
  SmallVector<BasicBlock *, 1> Blocks;
};

bool canMove(const BasicBlock *Block) {
  return all_of(*Block, [](const Instruction &I) {
    return !isa<AllocaInst>(I) && spirv::onlyComputes(I);
  });
}

bool isLower(const ConstantInt *Left, const ConstantInt *Right) {
  return Left->getValue().slt(Right->getValue());
}

SmallVector<Arm, 0> movableArms(SwitchInst &Switch) {
  MapVector<BasicBlock *, Arm> ByStart;
  for (auto Case : Switch.cases())
    ByStart[Case.getCaseSuccessor()].Keys.push_back(Case.getCaseValue());

  DominatorTree Dominators(*Switch.getFunction());
  SmallVector<Arm, 0> Arms;
  for (auto &[Start, Each] : ByStart) {
    if (Start == Switch.getDefaultDest() || !Start->getUniquePredecessor() ||
        succ_empty(Start))
      continue;
    Dominators.getDescendants(Start, Each.Blocks);
    // Only the function itself can return.
    erase_if(Each.Blocks, [](BasicBlock *Block) { return succ_empty(Block); });
    sort(Each.Keys, isLower);
    if (!Each.Blocks.empty() && all_of(Each.Blocks, canMove))
      Arms.push_back(std::move(Each));
  }
  sort(Arms, [](const Arm &Left, const Arm &Right) {
    return isLower(Left.Keys.front(), Right.Keys.front());
  });
  return Arms;
}

/// Gives the arms a switch of their own, ahead of the one that they leave.
SmallVector<BasicBlock *, 0> separateArms(SwitchInst &Switch,
                                          ArrayRef<Arm> Arms) {
  for (const Arm &Each : Arms)
    FoldSingleEntryPHINodes(Each.Blocks.front());
  BasicBlock *Test = Switch.getParent();
  BasicBlock *Rest = Test->splitBasicBlock(&Switch, "rest");
  BasicBlock *Part =
      BasicBlock::Create(Test->getContext(), "part", Test->getParent(), Rest);
  Value *Key = Switch.getCondition();
  SwitchInst *Own = SwitchInst::Create(Key, Rest, Arms.size(), Part);

  SmallVector<BasicBlock *, 0> Blocks = {Part};
  SmallPtrSet<ConstantInt *, 16> Moved;
  ConstantInt *Last = Arms.front().Keys.back();
  for (const Arm &Each : Arms) {
    for (ConstantInt *Value : Each.Keys)
      Own->addCase(Value, Each.Blocks.front());
    Moved.insert_range(Each.Keys);
    Last = std::max(Last, Each.Keys.back(), isLower);
    append_range(Blocks, Each.Blocks);
  }
  for (auto Case = Switch.case_begin(); Case != Switch.case_end();)
    Case = Moved.contains(Case->getCaseValue()) ? Switch.removeCase(Case)
                                                : std::next(Case);

  Test->getTerminator()->eraseFromParent();
  IRBuilder<> B(Test);
  const APInt &First = Arms.front().Keys.front()->getValue();
  B.CreateCondBr(B.CreateICmpULE(B.CreateSub(Key, B.getInt(First)),
                                 B.getInt(Last->getValue() - First)),
                 Part, Rest);
  return Blocks;
}

/// Where arms meet, a part then has one result and not one for each arm.
void joinExits(SmallVectorImpl<BasicBlock *> &Blocks) {
  SmallPtrSet<BasicBlock *, 16> Inside(from_range, Blocks);
  MapVector<BasicBlock *, SetVector<BasicBlock *>> Exits;
  for (BasicBlock *From : Blocks)
    for (BasicBlock *To : successors(From))
      if (!Inside.contains(To))
        Exits[To].insert(From);
  for (auto &[To, From] : Exits)
    Blocks.push_back(SplitBlockPredecessors(To, From.getArrayRef(), ".part"));
}

/// PoCL drops noinline, and LLVM inlines all but a huge function into its only
/// call. The second one never runs.
void addUnusedCall(CallInst &Call) {
  IRBuilder<> B(&Call);
  B.SetInsertPointPastAllocas(Call.getFunction());
  Value *Never = B.CreateAlloca(B.getInt32Ty(), nullptr, "never");
  B.SetInsertPoint(&Call);
  B.CreateStore(B.getInt32(0), Never, /*isVolatile=*/true);
  Value *Runs = B.CreateIsNotNull(
      B.CreateLoad(B.getInt32Ty(), Never, /*isVolatile=*/true));
  B.SetInsertPoint(
      SplitBlockAndInsertIfThen(Runs, &Call, /*Unreachable=*/false));
  B.Insert(Call.clone());
}

void cutSwitch(SwitchInst &Switch) {
  SmallVector<Arm, 0> Arms = movableArms(Switch);
  size_t Count = Arms.size() / std::max(1U, CasesInPart.getValue());
  if (Count < 2)
    return;
  SmallVector<SmallVector<BasicBlock *, 0>, 0> Parts;
  for (ArrayRef<Arm> Left = Arms; Count > 0; --Count) {
    size_t Size = Left.size() / Count;
    Parts.push_back(separateArms(Switch, Left.take_front(Size)));
    joinExits(Parts.back());
    Left = Left.drop_front(Size);
  }
  CodeExtractorAnalysisCache Cache(*Switch.getFunction());
  for (ArrayRef<BasicBlock *> Blocks : Parts)
    if (CallInst *Call = spirv::outlineBlocks(Blocks, Cache))
      addUnusedCall(*Call);
  NumSwitchParts += Parts.size();
}

} // namespace

void spirv::cutSwitches(Module &M) {
  SmallVector<SwitchInst *> Switches;
  for (Function &F : M)
    for (BasicBlock &Block : F)
      if (auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator());
          Switch && Switch->getNumCases() / 2 >= CasesInPart)
        Switches.push_back(Switch);
  for (SwitchInst *Switch : Switches)
    cutSwitch(*Switch);
}

#undef DEBUG_TYPE
