// An index that leaves an array in a struct lands in the next member, and so is
// within its object. Only Clang's own IR still shows which array was meant.
#pragma once

#include "llvm/IR/Instructions.h"

namespace hipshot::spirv {

/// Marks Step if it indexes a member. A struct's last is left out, since
/// programs allocate room for more of it.
void markMemberIndex(llvm::GetElementPtrInst &Step);

/// The marked step in whose element Pointer lies, or null.
llvm::GetElementPtrInst *findMemberIndex(llvm::Value *Pointer);

} // namespace hipshot::spirv
