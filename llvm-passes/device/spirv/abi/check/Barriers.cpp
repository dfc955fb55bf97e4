// Counts the barriers that a thread has passed, and checks those that some may
// miss. A thread that has nothing left to do has returned early, which AMD
// allows. One that rejoins the others beyond the barrier, and works on, has
// skipped it.
#include "device/spirv/abi/check/Barriers.h"
#include "abi/SpirvChecks.h"
#include "device/spirv/abi/support/SupportLibrary.h"
#include "device/spirv/abi/synchronization/Divergence.h"
#include "device/spirv/abi/synchronization/Points.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace hipshot::spirv {

/// Whether another thread could tell that I ran.
static bool isVisibleWork(const Instruction &I) {
  const Value *Written = nullptr;
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    Written = Store->getPointerOperand();
  else if (const auto *Bulk = dyn_cast<MemIntrinsic>(&I))
    Written = Bulk->getRawDest();
  if (Written)
    return !isa<AllocaInst>(getUnderlyingObject(Written, /*MaxLookup=*/0));
  return I.mayWriteToMemory() && !isa<IntrinsicInst>(I);
}

static df_iterator_default_set<BasicBlock *> blocksBeforeWork(Function &F) {
  df_iterator_default_set<BasicBlock *> Reached;
  for (BasicBlock &Block : F)
    if (any_of(Block, isVisibleWork))
      for ([[maybe_unused]] BasicBlock *Each :
           inverse_depth_first_ext(&Block, Reached))
        ;
  return Reached;
}

BarrierChecks::BarrierChecks(Function &Kernel, Sites &Table) : Table(Table) {
  for (Instruction &I : make_filter_range(instructions(Kernel), isPoint))
    if (auto &Call = cast<CallInst>(I); !isWarpPoint(classifyPoint(I)))
      Barriers.push_back(&Call);
    else if (Call.hasFnAttr(WrittenAttribute))
      WarpBarriers.push_back(&Call);
  if (Barriers.empty() || !(Table.kinds() & checker::Barriers))
    return;

  const Divergence Threads(Kernel);
  MayBePartial = any_of(Barriers, [&](CallInst *Barrier) {
    return Threads.isPartial(*Barrier->getParent());
  });
  if (!MayBePartial)
    return;
  const auto BeforeWork = blocksBeforeWork(Kernel);
  for (BasicBlock &Block : Kernel) {
    if (succ_size(&Block) < 2 || !Threads.isDivergent(*Block.getTerminator()) ||
        !BeforeWork.contains(Threads.joinOf(Block)))
      continue;
    for (BasicBlock *Member : Threads.regionOf(Block))
      if (holdsBlockPoint(Member)) {
        Skippable.insert(Member);
        Joins.insert(Threads.joinOf(Block));
      }
  }
}

void BarrierChecks::insert(Value *Thread) {
  auto Call = [](Instruction *Before, StringRef Name,
                 ArrayRef<Value *> Arguments) {
    IRBuilder<> Builder(Before);
    callSupport(Builder, Name, Builder.getVoidTy(), Arguments);
  };
  for (CallInst *Barrier : Barriers) {
    Instruction *After = Barrier->getNextNode();
    if (MayBePartial) {
      Value *Cause = ConstantInt::get(
          Type::getInt64Ty(Thread->getContext()),
          Table.siteOf(*Barrier) | (Skippable.contains(Barrier->getParent())
                                        ? checker::Access::Skippable
                                        : 0UL));
      Call(Barrier, "__hipshot_check_arrive", {Thread, Cause});
      Call(After, "__hipshot_check_depart", {Thread, Cause});
    }
    Call(After, "__hipshot_check_after_barrier", Thread);
  }
  for (CallInst *Barrier : WarpBarriers)
    Call(Barrier->getNextNode(), "__hipshot_check_after_warp_barrier", Thread);
  for (BasicBlock *Join : Joins)
    Call(&*Join->getFirstInsertionPt(), "__hipshot_check_join", Thread);
}

} // namespace hipshot::spirv
