// A switch becomes two-way branches. A driver's optimiser takes quadratic time
// over very many comparisons of one value, so a function with a large switch
// keeps switches, as the leaves of a search: on 32 bits, and with a block of
// its own for each edge, since a SPIR-V phi has one entry for each predecessor.
#include "device/spirv/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;

static constexpr unsigned LeastKeptCases = 64;
/// Mesa nests one branch in another for each case, and llvmpipe silently
/// ignores those that lie deeper than 80.
static constexpr unsigned MostCasesInLeaf = 32;

using CaseTarget = std::pair<ConstantInt *, BasicBlock *>;

static ConstantRange rangeOfCases(const SwitchInst &Switch) {
  auto Range = ConstantRange::getEmpty(
      Switch.getCondition()->getType()->getIntegerBitWidth());
  for (const auto &Case : Switch.cases())
    Range = Range.unionWith(Case.getCaseValue()->getValue());
  return Range;
}

static bool canKeep(const SwitchInst *Switch) {
  return Switch->getCondition()->getType()->getIntegerBitWidth() <= 32 ||
         !rangeOfCases(*Switch).isSizeLargerThan(UINT32_MAX);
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

static void appendSearch(BasicBlock *Block, SwitchInst &Switch,
                         ArrayRef<CaseTarget> Cases) {
  IRBuilder<> B(Block);
  if (Cases.size() <= MostCasesInLeaf) {
    SwitchInst *Leaf =
        B.CreateSwitch(Switch.getCondition(), Switch.getDefaultDest());
    for (auto [Key, Target] : Cases)
      Leaf->addCase(Key, Target);
    return;
  }
  size_t Half = Cases.size() / 2;
  auto *Low = BasicBlock::Create(B.getContext(), "low", Block->getParent());
  auto *High = BasicBlock::Create(B.getContext(), "high", Block->getParent());
  B.CreateCondBr(B.CreateICmpULT(Switch.getCondition(), Cases[Half].first), Low,
                 High);
  appendSearch(Low, Switch, Cases.take_front(Half));
  appendSearch(High, Switch, Cases.drop_front(Half));
}

/// Its successors must have no phis.
static void replaceWithSearch(SwitchInst &Switch) {
  SmallVector<CaseTarget> Cases;
  for (auto Case : Switch.cases())
    Cases.push_back({Case.getCaseValue(), Case.getCaseSuccessor()});
  sort(Cases, [](CaseTarget Left, CaseTarget Right) {
    return Left.first->getValue().ult(Right.first->getValue());
  });
  appendSearch(Switch.getParent(), Switch, Cases);
  Switch.eraseFromParent();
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
    replaceWithSearch(*Switch);
  }
  return PreservedAnalyses::none();
}
