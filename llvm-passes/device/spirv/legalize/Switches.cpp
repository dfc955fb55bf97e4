// A switch becomes two-way branches. A driver's optimiser takes quadratic time
// over very many comparisons of one value, so a function with a large switch
// keeps its switches: on 32 bits, and with a block of its own for each edge,
// since a SPIR-V phi has one entry for each predecessor.
#include "device/spirv/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;

/// SPIR-V allows a switch at most 16,383 cases.
static constexpr unsigned LeastKeptCases = 64, MostKeptCases = 16383;

static ConstantRange rangeOfCases(const SwitchInst &Switch) {
  auto Range = ConstantRange::getEmpty(
      Switch.getCondition()->getType()->getIntegerBitWidth());
  for (const auto &Case : Switch.cases())
    Range = Range.unionWith(Case.getCaseValue()->getValue());
  return Range;
}

static bool canKeep(const SwitchInst *Switch) {
  return Switch->getNumCases() <= MostKeptCases &&
         (Switch->getCondition()->getType()->getIntegerBitWidth() <= 32 ||
          !rangeOfCases(*Switch).isSizeLargerThan(UINT32_MAX));
}

static void narrowCondition(SwitchInst &Switch) {
  IRBuilder<> B(&Switch);
  Value *Condition = Switch.getCondition();
  unsigned Width = Condition->getType()->getIntegerBitWidth();
  APInt First = APInt::getZero(Width);
  if (Width > 32) {
    First = rangeOfCases(Switch).getLower();
    Value *Offset = B.CreateSub(Condition, B.getInt(First));
    Value *NoCase = B.getInt(APInt(Width, UINT32_MAX));
    Condition = B.CreateSelect(B.CreateICmpULT(Offset, NoCase), Offset, NoCase);
  }
  Switch.setCondition(B.CreateZExtOrTrunc(Condition, B.getInt32Ty()));
  for (auto Case : Switch.cases())
    Case.setValue(
        B.getInt((Case.getCaseValue()->getValue() - First).zextOrTrunc(32)));
}

static void separateEdges(SwitchInst &Switch) {
  BasicBlock *From = Switch.getParent();
  MapVector<BasicBlock *, BasicBlock *> Edges;
  for (unsigned Index : seq(Switch.getNumSuccessors())) {
    BasicBlock *To = Switch.getSuccessor(Index), *&Edge = Edges[To];
    if (!Edge) {
      Edge = BasicBlock::Create(From->getContext(), "case", From->getParent());
      BranchInst::Create(To, Edge);
    }
    Switch.setSuccessor(Index, Edge);
  }
  for (auto [To, Edge] : Edges)
    for (PHINode &Phi : To->phis()) {
      Phi.setIncomingBlock(Phi.getBasicBlockIndex(From), Edge);
      Phi.removeIncomingValueIf(
          [&](unsigned Index) { return Phi.getIncomingBlock(Index) == From; });
    }
}

PreservedAnalyses
hipshot::spirv::lowerSwitches(Function &F, FunctionAnalysisManager &Analyses) {
  SmallVector<SwitchInst *> Switches;
  for (BasicBlock &Block : F)
    if (auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator()))
      Switches.push_back(Switch);
  if (!all_of(Switches, canKeep) || none_of(Switches, [](SwitchInst *Switch) {
        return Switch->getNumCases() >= LeastKeptCases;
      }))
    return LowerSwitchPass().run(F, Analyses);
  for (SwitchInst *Switch : Switches) {
    narrowCondition(*Switch);
    separateEdges(*Switch);
  }
  return PreservedAnalyses::none();
}
