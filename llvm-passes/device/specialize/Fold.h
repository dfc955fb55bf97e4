// Makes a copy of a kernel take what its guard will check for granted.
#pragma once

#include "device/specialize/Inputs.h"

#include "llvm/IR/PassManager.h"

namespace hipshot {

/// Returns false, and leaves Variant unfit for use, if a constant would make an
/// operation undefined to which the hardware gives a result.
bool foldLaunch(llvm::Function &Variant, const LaunchPattern &Assumed,
                llvm::FunctionAnalysisManager &Analyses);

} // namespace hipshot
