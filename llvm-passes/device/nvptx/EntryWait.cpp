// On sm_90 and later the runtime may start a kernel before the one ahead of it
// has finished (programmatic dependent launch). So each kernel first waits for
// that one's completion and writes, and then lets the next one start. Both
// instructions do nothing in an ordinary launch.

#include "Passes.h"
#include "device/ModuleFacts.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

static bool hasDependentLaunch(const Function &Kernel) {
  StringRef Processor = Kernel.getFnAttribute("target-cpu").getValueAsString();
  unsigned Version = 0;
  return Processor.consume_front("sm_") &&
         !Processor.consumeInteger(10, Version) && Version >= 90;
}

static void insertWait(Function &Kernel) {
  BasicBlock &Entry = Kernel.getEntryBlock();
  IRBuilder<> Builder(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  Builder.CreateIntrinsic(Intrinsic::nvvm_griddepcontrol_wait, {});
  Builder.CreateIntrinsic(Intrinsic::nvvm_griddepcontrol_launch_dependents, {});
}

bool hipshot::insertEntryWaits(Module &M, ModuleAnalysisManager &) {
  if (!M.getTargetTriple().isNVPTX())
    return false;
  ImageFacts Facts = readFacts(M);
  for (KernelFacts &Kernel : Facts.Kernels) {
    Function &General = *M.getFunction(Kernel.Name);
    if (Kernel.WaitsAtEntry || !hasDependentLaunch(General))
      continue;
    insertWait(General);
    if (!Kernel.VariantName.empty())
      insertWait(*M.getFunction(Kernel.VariantName));
    Kernel.WaitsAtEntry = true;
  }
  writeFacts(M, Facts);
  return true;
}
