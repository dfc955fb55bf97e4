#pragma once

#include <string>

namespace hipshot::opencl::pocl {

/// Call before loading the PoCL in Root. Its Clang adds command-line options to
/// its LLVM, which aborts if they are already there. They are if a library that
/// has its own Clang and the same LLVM came first, as conda-forge's libamdhip64
/// does. This withdraws that library's options, whose values stay as they are.
void withdrawForeignLlvmOptions(const std::string &Root);

} // namespace hipshot::opencl::pocl
