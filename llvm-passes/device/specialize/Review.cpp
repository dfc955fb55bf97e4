// Runs once optimisation is over, and before the back end, which takes most of
// the time. Drops a specialised variant that has grown too much, or for whose
// sake no access became wider, and reports the others.

#include "device/ModuleFacts.h"
#include "device/effects/TraceAnalysis.h"
#include "device/specialize/Passes.h"
#include "device/specialize/Unrolling.h"
#include "device/tables/Remarks.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-review-specialized"

STATISTIC(NumRejected, "Number of specialised variants dropped");

static uint64_t totalAlignment(Function &F) {
  uint64_t Total = 0;
  for (Instruction &I : instructions(F))
    if (isa<LoadInst, StoreInst>(I))
      Total += getLoadStoreAlignment(&I).value();
    else if (auto *Call = dyn_cast<CallBase>(&I))
      for (unsigned Index : seq(Call->arg_size()))
        Total += Call->getParamAlign(Index).valueOrOne().value();
  return Total;
}

/// Empty if there is nothing against Variant.
static StringRef findObjection(Function &Variant, Function &Base) {
  unsigned Size = Variant.getInstructionCount(),
           BaseSize = Base.getInstructionCount();
  LLVM_DEBUG(dbgs() << Variant.getName() << " has " << Size
                    << " instructions, against " << BaseSize << '\n');
  // Counted loops are unrolled further in part, which keeps each of them small.
  // That costs only time in the back end, which a profile justifies.
  unsigned Leeway = Variant.hasFnAttribute(ProfiledAttribute) ? 3 : 1;
  if (Size > Leeway * allowedSize(BaseSize))
    return "its loops would be unrolled into too much code";
  if (Variant.hasFnAttribute(OnlyAlignedAttribute) && Size >= BaseSize &&
      totalAlignment(Variant) == totalAlignment(Base))
    return "no access would be wider";
  return {};
}

bool hipshot::reviewSpecialized(Module &M, ModuleAnalysisManager &Analyses) {
  ImageFacts Facts = readFacts(M);
  bool Changed = false;
  for (KernelFacts &Kernel : Facts.Kernels) {
    if (Kernel.Variants.empty())
      continue;
    Function &General = *M.getFunction(Kernel.Name),
             &Last = *M.getFunction(Kernel.Variants.back().Name);
    erase_if(Kernel.Variants, [&](const VariantFacts &Each) {
      if (Each.Launch.isAny())
        return false;
      Function &Variant = *M.getFunction(Each.Name);
      StringRef Objection =
          findObjection(Variant, Each.Tables.empty() ? General : Last);
      if (Objection.empty()) {
        remarkSpecialised(General, Each.Description);
        return false;
      }
      ++NumRejected;
      remarkNotSpecialised(General, Objection);
      Analyses.getResult<PointerTraceAnalysis>(M).forget(Variant);
      functionAnalyses(M, Analyses).clear(Variant, Variant.getName());
      Variant.eraseFromParent();
      return Changed = true;
    });
  }
  if (Changed)
    writeFacts(M, Facts);
  return Changed;
}

#undef DEBUG_TYPE
