#pragma once

#include "llvm/IR/Function.h"

namespace hipshot::spirv {

/// Afterwards the kernel only reads its by-value arguments.
void copyArgumentsUnlessOnlyRead(llvm::Function &Kernel);

/// Makes the reads of such an argument use To, which may be in another space.
void redirectReads(llvm::Value &From, llvm::Value &To);

} // namespace hipshot::spirv
