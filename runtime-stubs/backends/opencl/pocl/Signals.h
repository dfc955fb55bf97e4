// As it starts, PoCL has LLVM handle some fifteen signals. LLVM swallows
// SIGUSR1, and at any other resets them all to how it found them.
#pragma once

#include <array>
#include <csignal>

namespace hipshot::opencl::pocl {

/// Gives back the signals that PoCL or LLVM takes while this object lives.
class KeptSignals {
public:
  KeptSignals();
  ~KeptSignals();

private:
  static constexpr int StandardSignals = 32;
  std::array<struct sigaction, StandardSignals> Before{};
};

/// For a SIGFPE in a kernel. PoCL's handler steps over an integer division by
/// zero, which is no fault on a GPU. Returns whether this did so.
bool skipDivision(siginfo_t *Info, void *Context);

} // namespace hipshot::opencl::pocl
