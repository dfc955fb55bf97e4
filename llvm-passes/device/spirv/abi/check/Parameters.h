// The pointers that a launch gives a kernel, for the check of __restrict__.
#pragma once

#include "device/spirv/abi/check/Accesses.h"

namespace hipshot::spirv {

/// Lists those that Uses go through, whether they are parameters or members of
/// one, unless none is restricted. Returns the number of each root, from 1.
llvm::DenseMap<llvm::Value *, uint64_t>
listPointerParameters(llvm::Function &Kernel, llvm::ArrayRef<MemoryUse> Uses,
                      std::vector<checker::PointerParameter> &Pointers);

} // namespace hipshot::spirv
