// The walk shared by the passes that replace one instruction at a time.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace hipshot::spirv {

/// Builds an instruction's replacement just before it, or returns null to leave
/// it. For an instruction with no result, any other value means "replaced".
using Expander = llvm::Value *(llvm::IRBuilder<> &, llvm::Instruction &);

/// Offers each instruction that F has now. True if any was replaced.
bool expandEach(llvm::Function &F, Expander &Expand);

/// A struct of two values, as many intrinsics return.
llvm::Value *makePair(llvm::IRBuilder<> &B, llvm::Value *First,
                      llvm::Value *Second);

// The parts of expandIntrinsics.
Expander expandIntegerIntrinsic;
Expander expandFloatOperation;
Expander expandWideOperation;

} // namespace hipshot::spirv
