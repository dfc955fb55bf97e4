// Calls into the support library (Support.h).
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace hipshot::spirv {

llvm::CallInst *callSupport(llvm::IRBuilderBase &Builder, llvm::StringRef Name,
                            llvm::Type *Result,
                            llvm::ArrayRef<llvm::Value *> Arguments = {});

/// Allocates in the entry block of the function that Builder is in.
llvm::AllocaInst *createLocal(llvm::IRBuilderBase &Builder, llvm::Type *Ty,
                              const llvm::Twine &Name);

/// The name of the undefined function that I calls, if it calls one.
llvm::StringRef calledPrimitive(const llvm::Instruction &I);

} // namespace hipshot::spirv
