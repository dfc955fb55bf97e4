#include "support/FaultHandler.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

namespace hipshot {
namespace {

using Handler = void (*)(int, siginfo_t *, void *);

/// A program may save our handler, and later call it or put it back. Each
/// action that we cover therefore has a handler of its own.
constexpr size_t MostCoveredActions = 32;

struct CoveredAction {
  int Signal;
  struct sigaction Wanted;
};

std::array<CoveredAction, MostCoveredActions> CoveredActions;
size_t CoveredCount = 0;
std::atomic<void (*)(const CaughtFault &)> FaultObserver;

template <size_t Index>
void handleFault(int Signal, siginfo_t *Info, void *Context) {
  FaultObserver.load()({Signal, Info, Context, CoveredActions[Index].Wanted});
}

constexpr auto FaultHandlers =
    []<size_t... Index>(std::index_sequence<Index...>) {
      return std::array<Handler, sizeof...(Index)>{handleFault<Index>...};
    }(std::make_index_sequence<MostCoveredActions>());

bool callsFunction(const struct sigaction &Action) {
  return Action.sa_handler != SIG_DFL && Action.sa_handler != SIG_IGN;
}

void coverAction(int Signal) {
  struct sigaction Wanted{};
  sigaction(Signal, nullptr, &Wanted);
  if (std::ranges::count(FaultHandlers, Wanted.sa_sigaction) != 0)
    return;
  auto IsSame = [&](const CoveredAction &Each) {
    return Each.Signal == Signal && Each.Wanted.sa_flags == Wanted.sa_flags &&
           Each.Wanted.sa_handler == Wanted.sa_handler;
  };
  size_t Index = 0;
  while (Index != CoveredCount && !IsSame(CoveredActions[Index]))
    ++Index;
  if (Index == MostCoveredActions)
    return;
  if (Index == CoveredCount)
    CoveredActions[CoveredCount++] = {Signal, Wanted};

  // With its mask and flags, the program's handler runs as it asked to.
  struct sigaction Ours = Wanted;
  Ours.sa_sigaction = FaultHandlers[Index];
  Ours.sa_flags = (Wanted.sa_flags | SA_SIGINFO | SA_ONSTACK) & ~SA_RESETHAND;
  sigaction(Signal, &Ours, nullptr);
}

} // namespace

bool CaughtFault::programHandlesIt() const { return callsFunction(Wanted); }

void CaughtFault::passOn() const {
  if (programHandlesIt()) {
    if (Wanted.sa_flags & SA_RESETHAND)
      std::signal(Signal, SIG_DFL);
    if (Wanted.sa_flags & SA_SIGINFO)
      Wanted.sa_sigaction(Signal, Info, Context);
    else
      Wanted.sa_handler(Signal);
  } else if (Info->si_code > 0) {
    // The instruction faults again, so a core dump has the true address.
    std::signal(Signal, SIG_DFL);
  } else if (Wanted.sa_handler == SIG_DFL) {
    end();
  }
}

bool CaughtFault::isFatalNow() const {
  struct sigaction Now{};
  sigaction(Signal, nullptr, &Now);
  return !callsFunction(Now);
}

void CaughtFault::end() const {
  std::signal(Signal, SIG_DFL);
  std::raise(Signal);
}

void observeFaults(void (*Observer)(const CaughtFault &)) {
  FaultObserver = Observer;
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE})
    coverAction(Signal);
}

} // namespace hipshot
