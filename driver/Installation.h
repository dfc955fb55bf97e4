// Where Hipshot's own files and its tools are. Everything is found relative to
// the running program, so a prefix can be moved.
#pragma once

#include "support/Process.h"

#include "llvm/ADT/Twine.h"

namespace hipshot::driver {

/// The release of HIP whose interface the headers follow.
std::string hipVersion();

/// The build tree or the installed prefix.
const std::string &prefix();

/// A path under the prefix of LLVM, which lib/hipshot/toolchain leads to.
std::string inToolchain(const llvm::Twine &Path);

/// Returns Path, or fails with the name of what is missing.
std::string require(std::string Path);

inline std::string toolchainTool(const llvm::Twine &Name) {
  return require(inToolchain("bin/" + Name));
}

/// The toolchain's clang++ or $HIPSHOT_CLANG. Fails unless its version is the
/// one that the plugin was built for.
const std::string &clangPath();

std::string pluginPath();
Flags pluginOption(const llvm::Twine &Option);

/// Points Clang at the system's C and C++ libraries.
Flags systemFlags();

/// What C and C++ files need to call the runtime.
Flags hostApiFlags();

/// What HIP files need, for the host and for every target.
Flags hipHeaderFlags();

Flags runtimeLinkFlags(bool Static);

} // namespace hipshot::driver
