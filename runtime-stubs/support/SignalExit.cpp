#include "support/SignalExit.h"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <malloc.h>
#include <unistd.h>
#include <unwind.h>

namespace hipshot {

bool isInSignalHandler() {
  int Interrupted = 0;
  _Unwind_Backtrace(
      [](_Unwind_Context *Frame, void *Result) {
        _Unwind_GetIPInfo(Frame, static_cast<int *>(Result));
        return *static_cast<int *>(Result) ? _URC_NORMAL_STOP : _URC_NO_REASON;
      },
      &Interrupted);
  return Interrupted;
}

static std::atomic<int> ExitStatus = 0;

static void endWithoutHandlers(int) {
  fcloseall();
  _exit(ExitStatus);
}

static void tryTheHeap(int Status, void *) {
  constexpr unsigned PatienceSeconds = 2;
  ExitStatus = Status;
  unsigned OwnAlarm = alarm(0);
  // Ignoring it first discards one that is pending.
  sighandler_t OwnHandler = std::signal(SIGALRM, SIG_IGN);
  std::signal(SIGALRM, endWithoutHandlers);
  sigset_t Alarm, OwnMask;
  sigemptyset(&Alarm);
  sigaddset(&Alarm, SIGALRM);
  pthread_sigmask(SIG_UNBLOCK, &Alarm, &OwnMask);

  alarm(PatienceSeconds);
  // This takes each of malloc's locks in turn.
  malloc_trim(0);
  alarm(0);

  pthread_sigmask(SIG_SETMASK, &OwnMask, nullptr);
  std::signal(SIGALRM, OwnHandler);
  alarm(OwnAlarm);
}

// The latest handler is the next to run, and it is told the status.
void guardExitAgainstLockedHeap() { on_exit(tryTheHeap, nullptr); }

} // namespace hipshot
