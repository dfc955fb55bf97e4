// The launches that are expected of a kernel. The plugin reads them off the
// launch sites, and hands them to the passes as an annotation; a profile adds
// to them. They are guesses, since a guard checks every launch.
#pragma once

#include "abi/LaunchPattern.h"

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
} // namespace llvm

namespace hipshot {

struct ArgumentName {
  uint32_t Offset = 0;
  /// As the user would write it, such as "options.radius".
  std::string Name;
};

struct ExpectedLaunches {
  std::vector<LaunchPattern> Sites;
  /// One for each shape that the profile saw.
  std::vector<LaunchPattern> Profiled;
  /// Whether the guard of the table variant refused a profiled launch.
  bool TablesRefused = false;
  /// For remarks and the trace. Some scalars may be missing.
  std::vector<ArgumentName> Names;
};

/// Starts an annotation, and names the metadata. Objects built with -fgpu-rdc
/// store it, so another encoding needs another tag.
inline constexpr llvm::StringLiteral ExpectedTag = "hipshot.launches.v1";

std::string encodeExpected(const ExpectedLaunches &Expected);
void attachExpected(llvm::Function &Kernel, llvm::StringRef Encoded);
/// Removes them from Kernel.
ExpectedLaunches takeExpected(llvm::Function &Kernel);

} // namespace hipshot
