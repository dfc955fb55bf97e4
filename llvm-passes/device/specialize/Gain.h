// Estimates what a kernel would save by knowing its inputs, without copying it.
// The unit is a simple instruction, run once by each thread.
#pragma once

#include "device/specialize/Inputs.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/PassManager.h"

namespace hipshot {

struct Gain {
  /// What the kernel costs as it is.
  double Cost = 0;
  double ByConstants = 0, ByAlignment = 0;
  /// The inputs to which the savings are owed.
  llvm::SmallPtrSet<const llvm::Value *, 16> Useful;
};

Gain estimateGain(llvm::Function &Kernel, const KnownInputs &Inputs,
                  llvm::FunctionAnalysisManager &Analyses);

} // namespace hipshot
