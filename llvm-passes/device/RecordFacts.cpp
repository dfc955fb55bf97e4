// Records each kernel's layout and effects in the image, for the runtime. A
// variable that a kernel uses gets a symbol, so that the runtime can place it.

#include "Passes.h"
#include "SymbolNames.h"
#include "device/ModuleFacts.h"
#include "device/effects/Effects.h"
#include "device/effects/Operations.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-facts"

STATISTIC(NumDescribed, "Number of kernels described");
STATISTIC(NumUnknownWriters,
          "Number of kernels with a write that cannot be traced");

using VariableList = MapVector<GlobalVariable *, uint32_t>;

static uint32_t listVariable(GlobalVariable &Variable, VariableList &Listed) {
  if (Variable.hasLocalLinkage())
    Variable.setName(portableSymbolName(Variable.getName()));
  // The runtime looks each one up, so none may be dropped or hidden.
  if (!Variable.isDeclaration()) {
    Variable.setLinkage(GlobalValue::ExternalLinkage);
    Variable.setVisibility(GlobalValue::ProtectedVisibility);
  }
  return Listed.insert({&Variable, Listed.size()}).first->second;
}

static bool isLoopFree(const PointerTrace &Trace,
                       FunctionAnalysisManager &Analyses) {
  return !hasRecursion(Trace.kernel()) &&
         all_of(Trace.functions(), [&](Function *F) {
           return Analyses.getResult<CycleAnalysis>(*F)
               .toplevel_cycles()
               .empty();
         });
}

static KernelFacts describe(const PointerTrace &Trace, VariableList &Listed,
                            FunctionAnalysisManager &Analyses) {
  Function &Kernel = Trace.kernel();
  const KernelLayout &Layout = Trace.layout();
  KernelEffects Effects = findEffects(Trace, Analyses);

  KernelFacts Facts;
  Facts.Name = Kernel.getName();
  Facts.NoVariantReason = "tables are switched off";
  Facts.BlockSize = Layout.blockSize();
  Facts.LayoutHash = Layout.Hash;
  Facts.Arguments = Layout.slots();
  Facts.MaxBlockThreads = Layout.MaxBlockThreads;
  for (auto [Pointer, Use] : zip_equal(Layout.Pointers, Effects.Pointers))
    if (Use.Read || Use.Write)
      Facts.Pointers.push_back(
          {Pointer.Offset, Use.Read, Use.Write != nullptr});
  for (auto &[Variable, Use] : Effects.Variables)
    Facts.Variables.push_back(
        {listVariable(*Variable, Listed), Use.Read, Use.Write != nullptr});
  Facts.UnknownReads = Effects.UnknownReads;
  Facts.UnknownWrites = Effects.UnknownWrites;
  Facts.Observable = Effects.Observable;
  Facts.Signals = Effects.Signals;
  Facts.LoopFree = !Effects.UnknownWrites && isLoopFree(Trace, Analyses);
  LLVM_DEBUG(dbgs() << Facts.Name << " uses " << Facts.Pointers.size()
                    << " pointers and " << Facts.Variables.size()
                    << " variables\n");
  ++NumDescribed;
  NumUnknownWriters += Effects.UnknownWrites;
  return Facts;
}

PreservedAnalyses hipshot::recordFacts(Module &M,
                                       ModuleAnalysisManager &Analyses) {
  VariableList Listed;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.isExternallyInitialized() && !Variable.isDeclaration() &&
        Variable.getAddressSpace() != SharedSpace)
      listVariable(Variable, Listed);

  PointerTraces &Traces = Analyses.getResult<PointerTraceAnalysis>(M);
  ImageFacts Facts;
  for (Function *Kernel : generalKernels(M))
    if (hasLayout(*Kernel))
      Facts.Kernels.push_back(
          describe(Traces.of(*Kernel), Listed, functionAnalyses(M, Analyses)));
  for (GlobalVariable *Variable : Listed.keys())
    Facts.Variables.push_back(
        {Variable->getName().str(),
         M.getDataLayout().getTypeAllocSize(Variable->getValueType())});
  writeFacts(M, Facts);
  return preserveOnlyTraces();
}

#undef DEBUG_TYPE
