// LLVM counts a square root or a division as one instruction, and turns a
// branch around it into a select. ptxas makes each of them ten or more, with a
// call for rare operands. So a select gets its branch back if only one side
// needs such a value.

#include "device/nvptx/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace hipshot::nvptx;

#define DEBUG_TYPE "hipshot-branch-around"

STATISTIC(NumBranches, "Number of selects made branches");

/// Keeps the search linear in the size of a block.
static constexpr unsigned MaxMoved = 32;

static bool isSlow(const Instruction *I) {
  const auto *Call = dyn_cast<IntrinsicInst>(I);
  if (I->getOpcode() != Instruction::FDiv &&
      !(Call && Call->getIntrinsicID() == Intrinsic::sqrt))
    return false;
  return I->getType()->isDoubleTy() ||
         (I->getType()->isFloatTy() && !I->hasApproxFunc());
}

bool hipshot::nvptx::canMoveDown(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return !isa<PHINode, AllocaInst>(I) && !I.isTerminator() &&
         !I.mayReadOrWriteMemory() && !I.mayHaveSideEffects() &&
         !(Call && Call->isConvergent());
}

/// The instructions of the block that serve only this use, each before those
/// that it uses. Empty unless one of them is slow.
static SmallVector<Instruction *> slowWorkFor(Use &Side) {
  const BasicBlock *Block = cast<Instruction>(Side.getUser())->getParent();
  SetVector<Instruction *, SmallVector<Instruction *>> Work;
  auto Consider = [&](Value *Operand) {
    auto *I = dyn_cast<Instruction>(Operand);
    if (I && I->getParent() == Block && Work.size() < MaxMoved &&
        canMoveDown(*I) && all_of(I->uses(), [&](const Use &Each) {
          return &Each == &Side ||
                 Work.contains(cast<Instruction>(Each.getUser()));
        }))
      Work.insert(I);
  };
  Consider(Side);
  for (unsigned Next = 0; Next < Work.size(); ++Next)
    for_each(Work[Next]->operand_values(), Consider);
  if (none_of(Work, isSlow))
    return {};
  return Work.takeVector();
}

static bool restoreBranch(SelectInst &Select) {
  SmallVector<Instruction *> Work[] = {slowWorkFor(Select.getOperandUse(1)),
                                       slowWorkFor(Select.getOperandUse(2))};
  if (Work[0].empty() && Work[1].empty())
    return false;
  ++NumBranches;
  Instruction *Ends[2];
  IRBuilder<> Builder(&Select);
  SplitBlockAndInsertIfThenElse(Builder.CreateFreeze(Select.getCondition()),
                                Select.getIterator(), &Ends[0], &Ends[1]);
  auto *Chosen = PHINode::Create(Select.getType(), 2);
  for (unsigned Side : {0, 1}) {
    for (Instruction *I : reverse(Work[Side]))
      I->moveBefore(Ends[Side]->getIterator());
    Chosen->addIncoming(Select.getOperand(Side + 1), Ends[Side]->getParent());
  }
  ReplaceInstWithInst(&Select, Chosen);
  return true;
}

bool hipshot::nvptx::branchAroundSlowMath(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  SmallVector<SelectInst *> Selects;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Select = dyn_cast<SelectInst>(&I);
          Select && !Select->getCondition()->getType()->isVectorTy())
        Selects.push_back(Select);
  // The outermost first, as it takes the inner ones with it.
  bool Changed = false;
  for (SelectInst *Select : reverse(Selects))
    Changed |= restoreBranch(*Select);
  return Changed;
}

#undef DEBUG_TYPE
