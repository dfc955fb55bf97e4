#pragma once

#include "llvm/ADT/StringRef.h"

namespace hipshot::driver {

/// Where the plugin lists the layouts of the compile that writes Result.
inline std::string kernelListing(llvm::StringRef Result) {
  return Result.str() + ".kernels";
}
inline std::string classListing(llvm::StringRef Result) {
  return Result.str() + ".classes";
}
inline std::string originListing(llvm::StringRef Result) {
  return Result.str() + ".origins";
}

/// Whether the two give a kernel different symbols, for the lambdas in it.
bool numberLambdasApart(llvm::StringRef HostResult,
                        llvm::StringRef DeviceResult);

/// Compares the listings of the host and of a target, and fails at the first
/// kernel, or use of a class, where they differ.
void checkLayouts(llvm::StringRef HostResult, llvm::StringRef DeviceResult,
                  llvm::StringRef TargetName);

} // namespace hipshot::driver
