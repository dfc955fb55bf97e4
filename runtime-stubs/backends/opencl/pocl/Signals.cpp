#include "backends/opencl/pocl/Signals.h"

#include <atomic>
#include <cstring>
#include <dlfcn.h>

namespace hipshot::opencl::pocl {

static std::atomic<void (*)(int, siginfo_t *, void *)> DivisionHandler;

static bool isHandledIn(const char *Library, const struct sigaction &Action) {
  Dl_info Found;
  return dladdr(reinterpret_cast<void *>(Action.sa_handler), &Found) &&
         std::strstr(Found.dli_fname, Library);
}

KeptSignals::KeptSignals() {
  for (int Signal = 1; Signal != StandardSignals; ++Signal)
    sigaction(Signal, nullptr, &Before[Signal]);
}

KeptSignals::~KeptSignals() {
  // Remembered, since dladdr searches all of LLVM's symbols.
  sighandler_t OfLlvm = SIG_ERR;
  for (int Signal = 1; Signal != StandardSignals; ++Signal) {
    struct sigaction Now{};
    sigaction(Signal, nullptr, &Now);
    if (Now.sa_handler == Before[Signal].sa_handler)
      continue;
    if (Signal == SIGFPE && isHandledIn("libpocl", Now))
      DivisionHandler = Now.sa_sigaction;
    else if (Now.sa_handler == OfLlvm || isHandledIn("libLLVM", Now))
      OfLlvm = Now.sa_handler;
    else
      continue; // Another of the program's threads may have set it.
    sigaction(Signal, &Before[Signal], nullptr);
  }
}

bool skipDivision(siginfo_t *Info, void *Context) {
  auto *Skip = DivisionHandler.load();
  if (!Skip || (Info->si_code != FPE_INTDIV && Info->si_code != FPE_INTOVF))
    return false;
  Skip(SIGFPE, Info, Context);
  return true;
}

} // namespace hipshot::opencl::pocl
