// `#pragma unroll` on a loop of unknown length asks for a few copies of its
// body. Once the length is known it would ask for all of them, however many.

#include "device/specialize/Unrolling.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Function.h"

using namespace llvm;

/// In instructions.
static constexpr uint64_t MaxUnrolledSize = 1024;

/// With its inner loops as they will be unrolled.
static uint64_t limitLoop(Loop &L, const LoopInfo &Loops,
                          ScalarEvolution &Evolution) {
  uint64_t Size = 0;
  for (BasicBlock *Block : L.blocks())
    if (Loops.getLoopFor(Block) == &L)
      Size += Block->size();
  for (Loop *Inner : L)
    Size += limitLoop(*Inner, Loops, Evolution);
  uint64_t Turns = Evolution.getSmallConstantTripCount(&L);
  if (Turns == 0)
    return Size;
  if (Size * Turns <= MaxUnrolledSize)
    return Size * Turns;
  if (getBooleanLoopAttribute(&L, "llvm.loop.unroll.enable") ||
      getBooleanLoopAttribute(&L, "llvm.loop.unroll.full"))
    L.setLoopID(makePostTransformationMetadata(
        L.getHeader()->getContext(), L.getLoopID(), {"llvm.loop.unroll."}, {}));
  return Size;
}

void hipshot::limitUnrolling(Function &Variant,
                             FunctionAnalysisManager &Analyses) {
  const LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(Variant);
  for (Loop *L : Loops)
    limitLoop(*L, Loops, Analyses.getResult<ScalarEvolutionAnalysis>(Variant));
}
