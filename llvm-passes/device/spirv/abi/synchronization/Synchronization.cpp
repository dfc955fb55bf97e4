// Gives barriers and warp operations the meaning that they have on a GPU, where
// threads may have returned and lanes may be inactive. OpenCL only has a
// barrier that every thread of the block must reach.
//
// If every thread provably reaches every point, the support library's functions
// serve as they are. Otherwise the code around the points is predicated, so
// that every thread does. Where that cannot be, the kernel becomes a state
// machine, whose lanes reconverge because those furthest behind run first.
#include "device/spirv/abi/Passes.h"
#include "device/spirv/abi/synchronization/Divergence.h"
#include "device/spirv/abi/synchronization/Points.h"
#include "device/spirv/abi/synchronization/StateMachine.h"
#include "device/spirv/abi/synchronization/Zones.h"
#include "device/wave/Model.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-spirv-synchronization"

STATISTIC(NumPredicated, "Number of kernels predicated");
STATISTIC(NumMachines, "Number of kernels made state machines");

namespace hipshot::spirv {

static constexpr StringLiteral PredicatedAttribute = "hipshot-predicated";

/// Whether some lanes could begin the next iteration of L while others wait in
/// this one. The former would seem to be behind.
static bool letsLanesOvertake(const Loop &L, const Divergence &Threads) {
  auto IsInLoop = [&](BasicBlock *Block) { return L.contains(Block); };
  return any_of(L.blocks(), holdsWarpPoint) &&
         any_of(L.blocks(), [&](BasicBlock *Block) {
           return Threads.isDivergent(*Block->getTerminator()) &&
                  count_if(successors(Block), IsInLoop) > 1 &&
                  any_of(Threads.regionOf(*Block), holdsPoint);
         });
}

static SmallVector<CallInst *> orderPoints(Function &Kernel) {
  SmallVector<CallInst *> Points;
  for (BasicBlock *Block : orderBlocks(Kernel, LoopInfo(DominatorTree(Kernel))))
    for (Instruction &I : make_filter_range(*Block, isPoint))
      Points.push_back(cast<CallInst>(&I));
  return Points;
}

void predicatePoints(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    settlePoints(*Kernel);
    // With only block barriers, the state machine is cheap.
    if (none_of(make_pointer_range(*Kernel), holdsWarpPoint) ||
        !wave::reconverges())
      continue;
    SmallVector<Zone, 0> Zones = findZones(*Kernel);
    if (Zones.empty())
      continue;
    ++NumPredicated;
    predicateZones(*Kernel, Zones);
    Kernel->addFnAttr(PredicatedAttribute);
  }
}

void lowerSynchronization(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    if (Kernel->hasFnAttribute(PredicatedAttribute))
      continue;
    settlePoints(*Kernel);
    if (none_of(instructions(*Kernel), isPoint))
      continue;
    Divergence Threads(*Kernel);
    if (none_of(*Kernel, [&](BasicBlock &Block) {
          return Threads.isPartial(Block) && holdsPoint(&Block);
        }))
      continue;
    addPointsToBackEdges(*Kernel, [&](const Loop &L) {
      return wave::reconverges() && letsLanesOvertake(L, Threads);
    });
    ++NumMachines;
    buildStateMachine(*Kernel, orderPoints(*Kernel));
  }
}

} // namespace hipshot::spirv

#undef DEBUG_TYPE
