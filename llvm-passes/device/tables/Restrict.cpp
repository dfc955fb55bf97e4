// A user's __restrict__ speaks for one thread, but LLVM takes noalias to speak
// for all, and would keep a value across a barrier at which another thread
// changed it. So in a function that may synchronise, each noalias parameter
// escapes into a marker call. Barriers and fences then clobber its memory,
// while between them it is as unaliased as before.
//
// The markers are removed before code generation, and noalias goes with them.
// So does noalias on a pointer that is accessed atomically.

#include "device/tables/Restrict.h"

#include "Passes.h"
#include "device/effects/Effects.h"
#include "device/effects/Operations.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-weaken-restrict"

STATISTIC(NumWeakened, "Number of __restrict__ parameters weakened");

/// Followed by the address space.
static constexpr StringLiteral MarkerPrefix = "hipshot.shared.p";

static bool synchronisesItself(Function &F) {
  return any_of(instructions(F), [](Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    return acquiredOrdering(I) != Ordering::None ||
           (Call && classifyCall(*Call) == CallKind::Opaque);
  });
}

static SetVector<Function *> synchronisingFunctions(Module &M) {
  SetVector<Function *> Found;
  for (Function &F : M)
    if (synchronisesItself(F))
      Found.insert(&F);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (User *U : Found[Next]->users())
      if (auto *Call = dyn_cast<CallBase>(U);
          Call && classifyCall(*Call) == CallKind::Defined)
        Found.insert(Call->getFunction());
  return Found;
}

static void share(Argument &Parameter) {
  assert(Parameter.hasNoAliasAttr() && "nothing to weaken");
  ++NumWeakened;
  Function &F = *Parameter.getParent();
  IRBuilder<> Builder(&F.front(), F.front().getFirstNonPHIOrDbgOrAlloca());
  auto *Marker = cast<Function>(
      F.getParent()
          ->getOrInsertFunction(
              (MarkerPrefix +
               Twine(Parameter.getType()->getPointerAddressSpace()))
                  .str(),
              Builder.getVoidTy(), Parameter.getType())
          .getCallee());
  Marker->setOnlyAccessesInaccessibleMemory();
  Marker->setDoesNotThrow();
  Marker->setWillReturn();
  Marker->addFnAttr(Attribute::NoCallback);
  Builder.CreateCall(Marker, &Parameter);
}

bool hipshot::isSharingMarker(const CallBase &Call) {
  return Call.getCalledOperand()->getName().starts_with(MarkerPrefix);
}

bool hipshot::weakenRestrict(Module &M, ModuleAnalysisManager &) {
  bool Changed = false;
  for (Function *F : synchronisingFunctions(M)) {
    for (Argument &Parameter : F->args()) {
      if (!Parameter.hasNoAliasAttr() ||
          Parameter.hasPointeeInMemoryValueAttr())
        continue;
      share(Parameter);
      Changed = true;
    }
  }
  return Changed;
}

static void dropAtomicRestrict(Function &Kernel, PointerTraces &Traces,
                               FunctionAnalysisManager &Analyses) {
  if (none_of(Kernel.args(), std::mem_fn(&Argument::hasNoAliasAttr)))
    return;
  const PointerTrace &Trace = Traces.of(Kernel);
  KernelEffects Effects = findEffects(Trace, Analyses);
  for (Argument &Parameter : Kernel.args()) {
    SmallBitVector Pointers = Trace.originsOf(&Parameter).Pointers;
    if (Pointers.any() && Effects.Pointers[Pointers.find_first()].Atomic)
      Parameter.removeAttr(Attribute::NoAlias);
  }
}

PreservedAnalyses hipshot::settleRestrict(Module &M,
                                          ModuleAnalysisManager &Analyses) {
  PointerTraces &Traces = Analyses.getResult<PointerTraceAnalysis>(M);
  for (Function &Marker : make_early_inc_range(M)) {
    if (!Marker.getName().starts_with(MarkerPrefix))
      continue;
    while (!Marker.use_empty()) {
      auto *Call = cast<CallBase>(Marker.user_back());
      SmallVector<const Value *> Objects;
      getUnderlyingObjects(Call->getArgOperand(0), Objects);
      for (const Value *Object : Objects)
        if (const auto *Parameter = dyn_cast<Argument>(Object);
            Parameter && !Parameter->hasAttribute(Attribute::ReadOnly))
          Call->getFunction()->removeParamAttr(Parameter->getArgNo(),
                                               Attribute::NoAlias);
      Traces.forget(*Call->getFunction());
      Call->eraseFromParent();
    }
    functionAnalyses(M, Analyses).clear(Marker, Marker.getName());
    Marker.eraseFromParent();
  }
  for (Function &F : M)
    if (hasLayout(F))
      dropAtomicRestrict(F, Traces, functionAnalyses(M, Analyses));
  return preserveOnlyTraces();
}

#undef DEBUG_TYPE
