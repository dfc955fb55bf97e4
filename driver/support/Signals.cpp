#include "support/Signals.h"

#include <csignal>
#include <initializer_list>

namespace hipshot::driver {

static sigset_t Held;

void holdSignals() {
  std::signal(SIGCHLD, SIG_DFL);
  // Past the limit on a file's size, a write is to fail like any other.
  std::signal(SIGXFSZ, SIG_IGN);
  sigemptyset(&Held);
  sigaddset(&Held, SIGCHLD);
  for (int Signal : {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM}) {
    struct sigaction Action;
    sigaction(Signal, nullptr, &Action);
    if (Action.sa_handler != SIG_IGN)
      sigaddset(&Held, Signal);
  }
  sigprocmask(SIG_BLOCK, &Held, nullptr);
}

void releaseSignals() { sigprocmask(SIG_UNBLOCK, &Held, nullptr); }

bool awaitChild() {
  int Signal = SIGCHLD;
  sigwait(&Held, &Signal);
  if (Signal == SIGCHLD)
    return true;
  // Pending again, for releaseSignals.
  std::raise(Signal);
  return false;
}

} // namespace hipshot::driver
