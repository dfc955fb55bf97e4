// Turns Clang's registration of a translation unit into the calls and the
// descriptors of abi/KernelDescriptor.h.
#pragma once

#include "KernelLayout.h"

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class GlobalVariable;
} // namespace llvm

namespace hipshot {

bool hasStockRegistration(const llvm::Module &M);

/// Returns the descriptor of each stub.
llvm::DenseMap<llvm::Function *, llvm::GlobalVariable *> rewriteRegistration(
    llvm::Module &M,
    const llvm::MapVector<llvm::Function *, KernelLayout> &Layouts);

void eraseUnusedStockDeclarations(llvm::Module &M);

} // namespace hipshot
