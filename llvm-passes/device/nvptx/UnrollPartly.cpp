// A warp waits for a load where it first needs the value, so a loop is as fast
// as the number of loads that one turn has in flight. LLVM's sizes are those of
// a CPU's loop buffer: it copies tiny bodies many times and others not at all.
// Here an innermost loop is copied up to a size that suits a GPU's caches.

#include "device/nvptx/Loops.h"
#include "device/nvptx/Passes.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace hipshot::nvptx;

#define DEBUG_TYPE "hipshot-unroll-partly"

STATISTIC(NumUnrolledPartly, "Number of loops unrolled in part");

static constexpr unsigned PartialBudget = 220;
static constexpr unsigned MaxCopies = 32;
/// Where the count is not known, it is often small.
static constexpr unsigned MaxRuntimeCopies = 4;
/// The remainder of a larger body stays a loop.
static constexpr unsigned MaxUnrolledRemainder = 20;
/// Enough for the division that counts the turns of a strided loop.
static constexpr unsigned CountingBudget = 32;
/// Keeps LLVM's own pass away, and unlike `disable` leaves ptxas free.
static constexpr char Decided[] = "llvm.loop.unroll.runtime.disable";

static bool isConvergent(const Loop &L) {
  return any_of(L.blocks(), [](const BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &I) {
      const auto *Call = dyn_cast<CallBase>(&I);
      return Call && Call->isConvergent();
    });
  });
}

/// Threads that run the copies and the remainder at once would not meet at a
/// barrier or a shuffle. That cannot happen if all make the same turns.
static bool mayHaveRemainder(const Loop &L, FunctionAnalysisManager &Analyses) {
  BasicBlock *Latch = L.getLoopLatch();
  if (!Latch || L.getExitingBlock() != Latch)
    return false;
  return !isConvergent(L) ||
         !Analyses.getResult<UniformityInfoAnalysis>(*Latch->getParent())
              .hasDivergentTerminator(*Latch);
}

/// Lanes that share out a known length differ by a turn at most. Returns the
/// most copies that leave them no more than that to do singly, or 0.
static unsigned copiesForSharedLength(const Loop &L, unsigned Size,
                                      ScalarEvolution &Evolution) {
  const SCEV *Repeats = Evolution.getBackedgeTakenCount(&L);
  unsigned Limit = Evolution.getSmallConstantMaxTripCount(&L);
  if (isa<SCEVCouldNotCompute>(Repeats) || !Limit ||
      Evolution.getUnsignedRangeMin(Repeats).getZExtValue() + 2 != Limit)
    return 0;
  unsigned Copies = std::min(PartialBudget / Size, MaxCopies);
  while (Copies > MaxRuntimeCopies && (Limit - 1) % Copies != 0)
    --Copies;
  return Copies > MaxRuntimeCopies ? Copies : 0;
}

static UnrollLoopOptions choose(const Loop &L, unsigned Size,
                                FunctionAnalysisManager &Analyses) {
  auto &Evolution =
      Analyses.getResult<ScalarEvolutionAnalysis>(*L.getHeader()->getParent());
  unsigned Fitting = bit_floor(std::min(PartialBudget / Size, MaxCopies));
  unsigned Turns = Evolution.getSmallConstantTripCount(&L);
  unsigned Limit = Evolution.getSmallConstantMaxTripCount(&L);
  unsigned Wanted = Turns ? Fitting : std::min(Fitting, MaxRuntimeCopies);

  // A count that divides the turns needs no remainder.
  UnrollLoopOptions Options{};
  unsigned Multiple = Evolution.getSmallConstantTripMultiple(&L);
  for (Options.Count = Fitting; Options.Count > Wanted / 2; --Options.Count)
    if (Multiple % Options.Count == 0)
      return Options;

  bool IsLongEnough = !Limit || Limit >= 2 * Wanted;
  unsigned Shared = copiesForSharedLength(L, Size, Evolution);
  Options.Count = 1;
  if ((Shared || IsLongEnough) && mayHaveRemainder(L, Analyses))
    Options.Count = Shared ? Shared : Wanted;
  Options.Runtime = true;
  Options.UnrollRemainder = !Shared && Size <= MaxUnrolledRemainder;
  Options.SCEVExpansionBudget = CountingBudget;
  return Options;
}

static void markDecided(Loop &L) {
  LLVMContext &Context = L.getHeader()->getContext();
  L.setLoopID(makePostTransformationMetadata(
      Context, L.getLoopID(), {"llvm.loop.unroll."},
      {MDNode::get(Context, MDString::get(Context, Decided))}));
}

static void unrollLoopsOf(Function &F, FunctionAnalysisManager &Analyses) {
  // All are chosen first, while the analysis of uniformity still holds.
  SmallVector<std::pair<Loop *, UnrollLoopOptions>> Chosen;
  for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (L->isInnermost() && !getBooleanLoopAttribute(L, Decided))
      if (std::optional<unsigned> Size = unrollableSize(*L, Analyses))
        Chosen.emplace_back(L, choose(*L, *Size, Analyses));

  for (auto &[L, Options] : Chosen) {
    markDecided(*L);
    if (Options.Count > 1 && unroll(*L, Options, Analyses))
      ++NumUnrolledPartly;
  }
}

bool hipshot::nvptx::unrollPartly(Module &M, ModuleAnalysisManager &Outer) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  auto &Analyses =
      Outer.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  for (Function &F : M)
    if (prepareLoops(F, Analyses))
      unrollLoopsOf(F, Analyses);
  return true;
}

#undef DEBUG_TYPE
