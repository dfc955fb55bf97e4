#include "device/nvptx/Loops.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

bool hipshot::nvptx::prepareLoops(Function &F,
                                  FunctionAnalysisManager &Analyses) {
  if (F.isDeclaration() || F.hasOptNone() || F.hasOptSize() ||
      Analyses.getResult<LoopAnalysis>(F).empty())
    return false;
  Analyses.invalidate(F, LoopSimplifyPass().run(F, Analyses));
  Analyses.invalidate(F, LCSSAPass().run(F, Analyses));
  return true;
}

/// What ptxas adds when it expands a division or a root, which LLVM counts as
/// one instruction.
static unsigned expansionOf(const Instruction &I) {
  unsigned Words = I.getType()->getScalarSizeInBits() > 32 ? 2 : 1;
  if (I.isIntDivRem())
    return isa<Constant>(I.getOperand(1)) ? 0 : 16 * Words;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  bool IsSlow = I.getOpcode() == Instruction::FDiv ||
                (Call && Call->getIntrinsicID() == Intrinsic::sqrt);
  return IsSlow && !I.hasApproxFunc() ? 4 * Words : 0;
}

/// A bare `#pragma unroll` decides nothing for a loop that may be long.
static bool isDecidedByUser(const Loop &L, FunctionAnalysisManager &Analyses) {
  constexpr unsigned MaxShortTurns = 32;
  if (!getBooleanLoopAttribute(&L, "llvm.loop.unroll.enable"))
    return hasUnrollTransformation(&L) != TM_Unspecified;
  auto &Evolution =
      Analyses.getResult<ScalarEvolutionAnalysis>(*L.getHeader()->getParent());
  unsigned Limit = Evolution.getSmallConstantMaxTripCount(&L);
  return Evolution.getSmallConstantTripCount(&L) ||
         (Limit && Limit <= MaxShortTurns);
}

std::optional<unsigned>
hipshot::nvptx::unrollableSize(const Loop &L,
                               FunctionAnalysisManager &Analyses) {
  if (isDecidedByUser(L, Analyses) || !L.isLoopSimplifyForm())
    return std::nullopt;
  UnrollCostEstimator Cost(
      &L, Analyses.getResult<TargetIRAnalysis>(*L.getHeader()->getParent()),
      SmallPtrSet<const Value *, 1>(), /*BEInsns=*/0);
  if (!Cost.canUnroll())
    return std::nullopt;
  unsigned Size = Cost.getRolledLoopSize();
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      Size += expansionOf(I);
  return Size;
}

bool hipshot::nvptx::unroll(Loop &L, const UnrollLoopOptions &Options,
                            FunctionAnalysisManager &Analyses) {
  Function &F = *L.getHeader()->getParent();
  OptimizationRemarkEmitter Remarks(&F, /*BFI=*/nullptr);
  return UnrollLoop(&L, Options, &Analyses.getResult<LoopAnalysis>(F),
                    &Analyses.getResult<ScalarEvolutionAnalysis>(F),
                    &Analyses.getResult<DominatorTreeAnalysis>(F),
                    &Analyses.getResult<AssumptionAnalysis>(F),
                    &Analyses.getResult<TargetIRAnalysis>(F), &Remarks,
                    /*PreserveLCSSA=*/true) != LoopUnrollResult::Unmodified;
}
