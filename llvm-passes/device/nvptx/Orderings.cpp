// Spells out two orderings that LLVM's backend mishandles. It stops at a fence
// for one thread, which need only keep the compiler from moving accesses. And
// it emits every read-modify-write as relaxed, so those that order get fences.

#include "device/nvptx/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static void replaceSignalFence(FenceInst &Fence) {
  IRBuilder Builder(&Fence);
  Builder.CreateCall(
      InlineAsm::get(FunctionType::get(Builder.getVoidTy(), false), "",
                     "~{memory}", /*hasSideEffects=*/true));
  Fence.eraseFromParent();
}

static void surroundWithFences(AtomicRMWInst &Update) {
  AtomicOrdering Order = Update.getOrdering();
  Update.setOrdering(AtomicOrdering::Monotonic);
  IRBuilder Builder(&Update);
  if (isReleaseOrStronger(Order))
    Builder.CreateFence(Order, Update.getSyncScopeID());
  Builder.SetInsertPoint(Update.getNextNode());
  if (isAcquireOrStronger(Order))
    Builder.CreateFence(AtomicOrdering::Acquire, Update.getSyncScopeID());
}

bool hipshot::nvptx::spellOutOrderings(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  bool Changed = false;
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      bool OneThread = getAtomicSyncScopeID(&I) == SyncScope::SingleThread;
      if (auto *Fence = dyn_cast<FenceInst>(&I); Fence && OneThread) {
        replaceSignalFence(*Fence);
        Changed = true;
      } else if (auto *Update = dyn_cast<AtomicRMWInst>(&I);
                 Update && !OneThread &&
                 isStrongerThanMonotonic(Update->getOrdering())) {
        surroundWithFences(*Update);
        Changed = true;
      }
    }
  }
  return Changed;
}
