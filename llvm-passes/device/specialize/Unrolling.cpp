// A loop of known length is unrolled completely if it is short, if a pragma
// says so, or, far past the usual limit, if it indexes a private or a constant
// array. Its author may have chosen neither with this length in mind, and
// nested loops multiply. That would cost seconds to compile and fill the GPU's
// cache of instructions, so it is stopped before it starts.

#include "device/specialize/Unrolling.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace hipshot;

/// In instructions: the most that a back end unrolls of any loop, and of one
/// that indexes such an array.
static constexpr uint64_t ShortLoopSize = 450, ArrayLoopSize = 4000;
/// Of a loop that is held back.
static constexpr unsigned Copies = 4;

uint64_t hipshot::allowedSize(uint64_t Size) {
  // So little code stays in the nearest cache.
  constexpr uint64_t Harmless = 2000;
  return std::max(Harmless, Size + Size / 2);
}

/// 0 if that is not known even once the outer loops are unrolled.
static uint64_t mostTurns(const Loop &L, ScalarEvolution &Evolution) {
  const SCEV *Count = Evolution.getSymbolicMaxBackedgeTakenCount(&L);
  if (isa<SCEVCouldNotCompute>(Count) ||
      SCEVExprContains(Count, IsaPred<SCEVUnknown>))
    return 0;
  return Evolution.getSmallConstantMaxTripCount(&L);
}

LoopHeaders hipshot::findCountedLoops(Function &F,
                                      FunctionAnalysisManager &Analyses) {
  LoopHeaders Counted;
  for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (mostTurns(*L, Analyses.getResult<ScalarEvolutionAnalysis>(F)))
      Counted.insert(L->getHeader());
  return Counted;
}

static bool indexesSmallArray(const Loop &L) {
  return any_of(L.blocks(), [](const BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &I) {
      const Value *Address = getLoadStorePointerOperand(&I);
      const Value *Object =
          Address ? getUnderlyingObjectAggressive(Address) : nullptr;
      const auto *Variable = dyn_cast_or_null<GlobalVariable>(Object);
      return isa_and_present<AllocaInst>(Object) ||
             (Variable && Variable->isConstant());
    });
  });
}

static void holdBack(Loop &L, uint64_t Size) {
  L.setLoopID(makePostTransformationMetadata(
      L.getHeader()->getContext(), L.getLoopID(), {"llvm.loop.unroll."}, {}));
  if (L.isInnermost() && Size * Copies <= ShortLoopSize)
    addStringMetadataToLoop(&L, "llvm.loop.unroll.count", Copies);
  else
    L.setLoopAlreadyUnrolled();
}

namespace {

struct UnrollForecast {
  /// The size that L may reach.
  uint64_t sizeOf(Loop &L) const;
  uint64_t sizeOf(Function &F) const;

  const LoopInfo &Loops;
  ScalarEvolution &Evolution;
  const LoopHeaders &CountedBefore;
  /// Whether it also holds back each newly counted loop that is not short.
  bool Intervenes = false;
};

} // namespace

uint64_t UnrollForecast::sizeOf(Loop &L) const {
  uint64_t Rolled = 0, Size = 0;
  for (BasicBlock *Block : L.blocks()) {
    Rolled += Block->size();
    Size += Loops.getLoopFor(Block) == &L ? Block->size() : 0;
  }
  for (Loop *Inner : L)
    Size = SaturatingAdd(Size, sizeOf(*Inner));
  uint64_t Turns = mostTurns(L, Evolution);
  if (Turns == 0 || CountedBefore.contains(L.getHeader()))
    return Size;

  bool IsAskedFor = getBooleanLoopAttribute(&L, "llvm.loop.unroll.enable") ||
                    getBooleanLoopAttribute(&L, "llvm.loop.unroll.full");
  if (!IsAskedFor &&
      (hasUnrollTransformation(&L) != TM_Unspecified ||
       Rolled * Turns > (indexesSmallArray(L) ? ArrayLoopSize : ShortLoopSize)))
    return Size;
  uint64_t Whole = SaturatingMultiply(Size, Turns);
  if (!Intervenes || Whole <= ShortLoopSize)
    return Whole;
  holdBack(L, Size);
  return Size;
}

uint64_t UnrollForecast::sizeOf(Function &F) const {
  uint64_t Size = 0;
  for (BasicBlock &Block : F)
    Size += Loops.getLoopFor(&Block) ? 0 : Block.size();
  for (Loop *L : Loops)
    Size = SaturatingAdd(Size, sizeOf(*L));
  return Size;
}

void hipshot::limitUnrolling(Function &Variant,
                             const LoopHeaders &CountedBefore,
                             FunctionAnalysisManager &Analyses) {
  UnrollForecast Forecast{Analyses.getResult<LoopAnalysis>(Variant),
                          Analyses.getResult<ScalarEvolutionAnalysis>(Variant),
                          CountedBefore};
  if (Forecast.sizeOf(Variant) <= allowedSize(Variant.getInstructionCount()))
    return;
  Forecast.Intervenes = true;
  Forecast.sizeOf(Variant);
}
