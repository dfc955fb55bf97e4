// A GPU moves a float4 or the like in one access. Clang copies it as a struct,
// which LLVM would split into fields before the checks see its size.
#pragma once

#include "llvm/IR/IntrinsicInst.h"

namespace hipshot::spirv {

/// Replaces Copy with a load and a store, if it moves one such vector.
bool moveAsVector(llvm::MemTransferInst &Copy);

} // namespace hipshot::spirv
