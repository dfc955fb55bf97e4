// Before a warp operation with a computed mask, ptxas has the lanes compare
// their masks, which takes longer than the operation. Most such masks name the
// whole warp when the kernel runs. So each stretch of operations gets a copy
// with that constant, and a test that chooses it.

#include "device/nvptx/Passes.h"
#include "device/nvptx/Target.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace hipshot::nvptx;

#define DEBUG_TYPE "hipshot-full-warps"

STATISTIC(NumStretches, "Number of stretches copied for full warps");

static cl::opt<bool> XFull("hipshot-x-full", cl::init(true));
/// The instructions between two operations of one stretch.
static constexpr unsigned MaxGap = 12;

namespace {
struct Stretch {
  Value *Mask;
  Instruction *First, *Last;
};
} // namespace

/// ptxas has a short way of its own for `activemask`.
static Value *computedMaskOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const Use *Members = Call ? membersOf(*Call) : nullptr;
  return Members && !isa<Constant>(Members) && !isActiveMask(*Members)
             ? Members->get()
             : nullptr;
}

/// Lanes with different masks would run different copies, so anything else at
/// which lanes meet ends a stretch.
static SmallVector<Stretch> stretchesOf(BasicBlock &Block) {
  SmallVector<Stretch> Found;
  unsigned Gap = MaxGap + 1;
  for (Instruction &I : Block) {
    if (Value *Mask = computedMaskOf(I)) {
      if (Gap <= MaxGap && Found.back().Mask == Mask)
        Found.back().Last = &I;
      else
        Found.push_back({Mask, &I, &I});
      Gap = 0;
    } else {
      const auto *Call = dyn_cast<CallBase>(&I);
      Gap +=
          isa<AllocaInst>(I) || (Call && Call->isConvergent()) ? MaxGap + 1 : 1;
    }
  }
  return Found;
}

static void copyForFullWarps(const Stretch &Each) {
  ++NumStretches;
  // An earlier stretch may have put a phi in the place of the mask.
  Value *Mask = computedMaskOf(*Each.First);
  BasicBlock *Head = Each.First->getParent();
  BasicBlock *General = Head->splitBasicBlock(Each.First);
  BasicBlock *Tail = General->splitBasicBlock(Each.Last->getNextNode());

  ValueToValueMapTy Copies;
  Constant *All = Constant::getAllOnesValue(Mask->getType());
  Copies[Mask] = All;
  BasicBlock *Full = CloneBasicBlock(General, Copies, "", Head->getParent());
  Full->moveAfter(Head);
  remapInstructionsInBlocks({Full}, Copies);
  IRBuilder<> Builder(Head->getTerminator());
  ReplaceInstWithInst(
      Head->getTerminator(),
      BranchInst::Create(Full, General, Builder.CreateICmpEQ(Mask, All)));

  for (Instruction &I : *General) {
    if (!I.isUsedOutsideOfBlock(General))
      continue;
    PHINode *Either = PHINode::Create(I.getType(), 2, "", Tail->begin());
    I.replaceUsesOutsideBlock(Either, General);
    Either->addIncoming(&I, General);
    Either->addIncoming(Copies[&I], Full);
  }
}

bool hipshot::nvptx::favourFullWarps(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  SmallVector<Stretch> Stretches;
  for (Function &F : M)
    if (XFull && !F.hasOptNone() && !F.hasOptSize())
      for (BasicBlock &Block : F)
        append_range(Stretches, stretchesOf(Block));
  for_each(Stretches, copyForFullWarps);
  return !Stretches.empty();
}

#undef DEBUG_TYPE
