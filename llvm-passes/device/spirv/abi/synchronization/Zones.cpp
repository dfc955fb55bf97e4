// Predication keeps a block's warps in step with each other. That is wrong only
// where one waits for another: in a loop that polls, or at different barriers.
#include "device/spirv/abi/synchronization/Zones.h"
#include "device/spirv/abi/synchronization/Divergence.h"
#include "device/spirv/abi/synchronization/Points.h"
#include "device/wave/LaneValues.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace hipshot::spirv {

/// A driver's compile time grows faster than a kernel's barriers, of which a
/// state machine has only two.
static constexpr size_t MostPredicatedPoints = 96;

static void joinExits(Function &Kernel) {
  SmallVector<BasicBlock *> Exits;
  for (BasicBlock &Block : Kernel)
    if (succ_empty(&Block))
      Exits.push_back(&Block);
  auto *Exit = BasicBlock::Create(Kernel.getContext(), "exit", &Kernel);
  ReturnInst::Create(Kernel.getContext(), Exit);
  for (BasicBlock *Block : Exits)
    ReplaceInstWithInst(Block->getTerminator(), BranchInst::Create(Exit));
}

static bool mayWaitForAnotherWarp(const Loop &L) {
  SmallVector<Instruction *> Body;
  for (BasicBlock *Block : L.blocks())
    append_range(Body, make_pointer_range(*Block));
  bool HasFence = any_of(Body, [](Instruction *I) {
    auto *Fence = dyn_cast<FenceInst>(I);
    return Fence && Fence->getSyncScopeID() != SyncScope::SingleThread;
  });
  return any_of(Body, [&](Instruction *I) {
    bool MayChange = I->isAtomic() || I->isVolatile() ||
                     (I->mayReadFromMemory() && !isPoint(*I) &&
                      (HasFence || isa<CallInst>(I)));
    return MayChange && decidesBranch(*I, L);
  });
}

static bool onlyReturns(BasicBlock *Start) {
  return none_of(depth_first(Start), [](BasicBlock *Block) {
    return any_of(*Block, [](Instruction &I) {
      return I.mayWriteToMemory() && !I.isLifetimeStartOrEnd();
    });
  });
}

/// Whether a thread that misses a block barrier does nothing more.
static bool missesBarriersOnlyByReturning(Function &Kernel,
                                          const Divergence &Threads) {
  // Among the threads that run them, unlike Threads.
  DenseSet<const Value *> Divergent =
      wave::findDivergent(Kernel, wave::Loads::Agree);
  return all_of(Kernel, [&](BasicBlock &Block) {
    return !Divergent.contains(Block.getTerminator()) ||
           none_of(Threads.regionOf(Block), holdsBlockPoint) ||
           count_if(successors(&Block), std::not_fn(onlyReturns)) == 1;
  });
}

namespace {

class ZoneFinder {
public:
  explicit ZoneFinder(Function &Kernel)
      : Kernel(Kernel), Dominators(Kernel), PostDominators(Kernel),
        Loops(Dominators), Threads(Kernel) {}

  SmallVector<Zone, 0> find();

private:
  bool canPredicate();
  std::optional<Zone> between(BasicBlock *Entry, BasicBlock *Inside);
  std::optional<Zone> around(BasicBlock *Inside);

  Function &Kernel;
  DominatorTree Dominators;
  PostDominatorTree PostDominators;
  LoopInfo Loops;
  Divergence Threads;
};

} // namespace

bool ZoneFinder::canPredicate() {
  ReversePostOrderTraversal<Function *> Order(&Kernel);
  auto IsPartialPoint = [&](Instruction &I) {
    return isPoint(I) && Threads.isPartial(*I.getParent());
  };
  size_t Points = count_if(instructions(Kernel), IsPartialPoint);
  return Points != 0 && Points <= MostPredicatedPoints &&
         !containsIrreducibleCFG<BasicBlock *>(Order, Loops) &&
         none_of(Loops.getLoopsInPreorder(),
                 [&](Loop *L) {
                   return Threads.isPartial(*L->getHeader()) &&
                          any_of(L->blocks(), holdsPoint) &&
                          mayWaitForAnotherWarp(*L);
                 }) &&
         missesBarriersOnlyByReturning(Kernel, Threads);
}

std::optional<Zone> ZoneFinder::between(BasicBlock *Entry, BasicBlock *Inside) {
  BasicBlock *Exit = PostDominators.findNearestCommonDominator(Entry, Inside);
  while (Exit && (Exit == Entry || Threads.isPartial(*Exit)))
    Exit = PostDominators.getNode(Exit)->getIDom()->getBlock();
  if (!Exit || Threads.isPartial(*Entry))
    return std::nullopt;
  Zone Found{Entry, Exit, {}};
  df_iterator_default_set<BasicBlock *> Seen;
  Seen.insert(Exit);
  Found.Blocks.insert_range(drop_begin(depth_first_ext(Entry, Seen)));
  bool HasOneEntry = all_of(Found.Blocks, [&](BasicBlock *Block) {
    return !is_contained(successors(Block), Entry) &&
           all_of(predecessors(Block), [&](BasicBlock *From) {
             return From == Entry || Found.Blocks.contains(From);
           });
  });
  if (!HasOneEntry || !Found.Blocks.contains(Inside))
    return std::nullopt;
  return Found;
}

std::optional<Zone> ZoneFinder::around(BasicBlock *Inside) {
  for (DomTreeNode *Node = Dominators.getNode(Inside)->getIDom(); Node;
       Node = Node->getIDom())
    if (std::optional<Zone> Found = between(Node->getBlock(), Inside))
      return Found;
  return std::nullopt;
}

SmallVector<Zone, 0> ZoneFinder::find() {
  SmallVector<Zone, 0> Zones;
  if (!canPredicate())
    return {};
  for (BasicBlock &Block : Kernel) {
    auto Covers = [&](const Zone &Each) {
      return Each.Blocks.contains(&Block);
    };
    if (!Threads.isPartial(Block) || !holdsPoint(&Block) ||
        any_of(Zones, Covers))
      continue;
    std::optional<Zone> New = around(&Block);
    if (!New)
      return {};
    auto IsInNew = [&](BasicBlock *Each) { return New->Blocks.contains(Each); };
    erase_if(Zones, [&](Zone &Old) { return all_of(Old.Blocks, IsInNew); });
    if (any_of(Zones, [&](Zone &Old) { return any_of(Old.Blocks, IsInNew); }))
      return {};
    Zones.push_back(std::move(*New));
  }
  return Zones;
}

SmallVector<Zone, 0> findZones(Function &Kernel) {
  joinExits(Kernel);
  return ZoneFinder(Kernel).find();
}

} // namespace hipshot::spirv
