// A warp whose lanes disagree at a switch runs the cases one after another, and
// pays for a jump each time. If the cases are only a little integer arithmetic,
// it is cheaper to compute them all and select each lane's results.

#include "device/nvptx/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace hipshot::nvptx;

#define DEBUG_TYPE "hipshot-flatten-switches"

STATISTIC(NumFlattened, "Number of switches made selects");

/// Bounds what is lost when the lanes do agree.
static constexpr unsigned MaxInstructions = 64;

static bool isCheap(const Instruction &I) {
  return I.getType()->isIntegerTy() && !I.isIntDivRem() &&
         isa<BinaryOperator, TruncInst, ZExtInst, SExtInst>(I) &&
         isSafeToSpeculativelyExecute(&I);
}

/// Whether Block is entered only from From, and only computes and goes on.
static bool isCheapArm(const BasicBlock *Block, const BasicBlock *From) {
  return Block->getUniquePredecessor() == From && Block->getSingleSuccessor() &&
         all_of(drop_end(*Block), isCheap);
}

namespace {

/// The cases of a switch that lead to one block, at once or by a cheap arm.
struct Fan {
  BasicBlock *Join = nullptr;
  /// Each with the block from which it enters Join.
  SmallVector<std::pair<ConstantInt *, BasicBlock *>> Cases;
  SmallSetVector<BasicBlock *, 16> Arms;
};

} // namespace

static Fan widestFan(SwitchInst &Switch) {
  BasicBlock *From = Switch.getParent();
  MapVector<BasicBlock *, Fan> Fans;
  for (auto Case : Switch.cases()) {
    BasicBlock *To = Case.getCaseSuccessor();
    bool IsArm = To != Switch.getDefaultDest() && isCheapArm(To, From);
    BasicBlock *Join = IsArm ? To->getSingleSuccessor() : To;
    Fan &Ways = Fans[Join];
    Ways.Join = Join;
    Ways.Cases.emplace_back(Case.getCaseValue(), IsArm ? To : From);
    if (IsArm)
      Ways.Arms.insert(To);
  }
  Fan Widest;
  for (const Fan &Each : make_second_range(Fans))
    if (Each.Cases.size() > Widest.Cases.size())
      Widest = Each;
  return Widest;
}

static bool isWorthIt(const Fan &Ways) {
  size_t Instructions = Ways.Cases.size();
  for (BasicBlock *Arm : Ways.Arms)
    Instructions += Arm->size() - 1;
  for (BasicBlock *Last : make_second_range(Ways.Cases))
    for (PHINode &Phi : Ways.Join->phis())
      Instructions += Phi.getIncomingValueForBlock(Last) !=
                      Phi.getIncomingValueForBlock(Ways.Cases.front().second);
  return Ways.Arms.size() >= 3 && Instructions <= MaxInstructions;
}

/// Leads the cases of the fan to one new block, which does the work of them
/// all.
static void flatten(SwitchInst &Switch, const Fan &Ways) {
  ++NumFlattened;
  BasicBlock *From = Switch.getParent();
  BasicBlock *Flat = BasicBlock::Create(From->getContext(), "cases",
                                        From->getParent(), Ways.Join);
  Instruction *End = BranchInst::Create(Ways.Join, Flat);
  for (BasicBlock *Arm : Ways.Arms)
    hoistAllInstructionsInto(Flat, End, Arm);

  IRBuilder<> Builder(End);
  for (PHINode &Phi : Ways.Join->phis()) {
    Value *Usual = Phi.getIncomingValueForBlock(Ways.Cases.front().second);
    Value *Chosen = Usual;
    for (auto [Label, Last] : Ways.Cases)
      if (Value *Own = Phi.getIncomingValueForBlock(Last); Own != Usual)
        Chosen = Builder.CreateSelect(
            Builder.CreateICmpEQ(Switch.getCondition(), Label), Own, Chosen);
    Phi.addIncoming(Chosen, Flat);
  }
  for (auto [Label, Last] : Ways.Cases) {
    if (Last == From)
      Ways.Join->removePredecessor(From, /*KeepOneInputPHIs=*/true);
    Switch.findCaseValue(Label)->setSuccessor(Flat);
  }
  DeleteDeadBlocks(Ways.Arms.getArrayRef());
}

bool hipshot::nvptx::flattenSwitches(Module &M, ModuleAnalysisManager &Outer) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  auto &Analyses =
      Outer.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  SmallVector<SwitchInst *> Divergent;
  for (Function &F : M)
    for (BasicBlock &Block : F)
      if (auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator());
          Switch && !F.hasOptNone() &&
          Analyses.getResult<UniformityInfoAnalysis>(F).hasDivergentTerminator(
              Block))
        Divergent.push_back(Switch);

  bool Changed = false;
  for (SwitchInst *Switch : Divergent) {
    if (Fan Ways = widestFan(*Switch); isWorthIt(Ways)) {
      flatten(*Switch, Ways);
      Changed = true;
    }
  }
  return Changed;
}

#undef DEBUG_TYPE
