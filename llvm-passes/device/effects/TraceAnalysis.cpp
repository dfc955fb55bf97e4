#include "device/effects/TraceAnalysis.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-pointer-trace"

STATISTIC(NumTraced, "Number of kernels traced");
STATISTIC(NumReused, "Number of traces reused");

AnalysisKey PointerTraceAnalysis::Key;

const PointerTrace &PointerTraces::of(Function &Kernel) {
  assert(hasLayout(Kernel) && "only a kernel with a layout can be traced");
  std::unique_ptr<PointerTrace> &Trace = Traces[&Kernel];
  if (Trace) {
    ++NumReused;
    return *Trace;
  }
  LLVM_DEBUG(dbgs() << "tracing " << Kernel.getName() << '\n');
  ++NumTraced;
  Trace = std::make_unique<PointerTrace>(
      Kernel, functionAnalyses(*Kernel.getParent(), Analyses));
  return *Trace;
}

void PointerTraces::forget(const Function &F) {
  for (auto &[Kernel, Trace] : Traces)
    if (Trace && is_contained(Trace->functions(), &F))
      Trace.reset();
}

#undef DEBUG_TYPE
