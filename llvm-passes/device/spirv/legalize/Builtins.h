// The functions that an OpenCL driver provides, under their mangled names.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace hipshot::spirv {

/// Begins the names of the math that the device library leaves to the passes.
inline constexpr llvm::StringLiteral OwnMathPrefix = "hipshot.";

/// How a built-in takes its integer arguments. A pointer argument is taken to
/// point at the result's type, or at the last argument's if there is no result.
enum class Signedness { Signed, Unsigned };

llvm::CallInst *callBuiltin(llvm::IRBuilder<> &B, llvm::StringRef Name,
                            llvm::Type *Result,
                            llvm::ArrayRef<llvm::Value *> Arguments,
                            Signedness Integers);

/// For one without side effects that returns its first argument's type.
llvm::Value *callPureBuiltin(llvm::IRBuilder<> &B, llvm::StringRef Name,
                             llvm::ArrayRef<llvm::Value *> Arguments,
                             Signedness Integers);

/// Whether OpenCL has a floating-point function of this plain name.
bool isMathBuiltin(llvm::StringRef Name);

bool isBuiltin(const llvm::Function &F);

/// A built-in that one thread may call whatever the others do.
bool isSolitaryBuiltin(const llvm::Function &F);

} // namespace hipshot::spirv
