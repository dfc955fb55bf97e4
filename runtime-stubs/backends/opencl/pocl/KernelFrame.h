// PoCL makes a shared library of each kernel, so the address of an instruction
// tells whose it is, and a launch need record nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace hipshot::opencl::pocl {

/// Begins the names of the functions that PoCL puts around a kernel.
inline constexpr std::string_view WrapperPrefix = "_pocl_kernel_";

/// All is empty if the kernel ended by jumping to the function.
struct KernelFrame {
  std::string EntryPoint;
  std::string Library;
  /// Of the instruction, in the library.
  uintptr_t Offset = 0;
};

/// Call from a signal handler. The kernel that the signal interrupted, or that
/// called the function which it interrupted, such as memset.
std::optional<KernelFrame> findKernelFrame();

} // namespace hipshot::opencl::pocl
