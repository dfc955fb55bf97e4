// The pointer traces of a module's kernels. A trace spans a kernel's callees,
// so this is an analysis of the module. Each is made when first asked for.
#pragma once

#include "device/effects/PointerTrace.h"

namespace hipshot {

class PointerTraces {
public:
  explicit PointerTraces(llvm::ModuleAnalysisManager &Analyses)
      : Analyses(Analyses) {}

  /// Valid until the pass ends, or forgets one of the trace's functions.
  const PointerTrace &of(llvm::Function &Kernel);

  /// Drops the traces that reach F. A pass calls this when it changes F's
  /// pointers or calls, or erases F, and then goes on to use or preserve them.
  void forget(const llvm::Function &F);

private:
  llvm::ModuleAnalysisManager &Analyses;
  llvm::DenseMap<llvm::Function *, std::unique_ptr<PointerTrace>> Traces;
};

struct PointerTraceAnalysis : llvm::AnalysisInfoMixin<PointerTraceAnalysis> {
  using Result = PointerTraces;
  static Result run(llvm::Module &, llvm::ModuleAnalysisManager &Analyses) {
    return Result(Analyses);
  }
  static llvm::AnalysisKey Key;
};

/// What a pass returns if it has changed the module and kept the traces true.
inline llvm::PreservedAnalyses preserveOnlyTraces() {
  llvm::PreservedAnalyses Preserved;
  Preserved.preserve<PointerTraceAnalysis>();
  return Preserved;
}

inline llvm::FunctionAnalysisManager &
functionAnalyses(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses) {
  return Analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(M)
      .getManager();
}

} // namespace hipshot
