#pragma once

#include "llvm/IR/IRBuilder.h"

namespace hipshot::spirv {

/// The first address from Pointer on that has an alignment which OpenCL's
/// drivers would not give.
inline llvm::Value *alignUp(llvm::IRBuilderBase &Builder, llvm::Value *Pointer,
                            llvm::Align Alignment) {
  llvm::Value *Address = Builder.CreatePtrToInt(Pointer, Builder.getInt64Ty());
  return Builder.CreatePtrAdd(
      Pointer,
      Builder.CreateAnd(Builder.CreateNeg(Address), Alignment.value() - 1));
}

} // namespace hipshot::spirv
