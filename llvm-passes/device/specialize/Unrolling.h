#pragma once

#include "llvm/IR/PassManager.h"

namespace hipshot {

/// Keeps the loops that Variant has just learnt to count from being unrolled
/// further than pays.
void limitUnrolling(llvm::Function &Variant,
                    llvm::FunctionAnalysisManager &Analyses);

} // namespace hipshot
