// Shows the runtime each hardware fault, ahead of the program's own handler.
#pragma once

#include <csignal>

namespace hipshot {

/// One delivery of SIGSEGV, SIGBUS, SIGILL or SIGFPE.
struct CaughtFault {
  int Signal;
  siginfo_t *Info;
  void *Context;
  /// What the program had asked for.
  const struct sigaction &Wanted;

  bool programHandlesIt() const;
  /// Does what the signal would have done without the runtime.
  void passOn() const;
  /// Whether the same fault would now end the process.
  bool isFatalNow() const;
  /// Ends the process by the signal, as soon as the handler returns.
  void end() const;
};

/// From now on Observer gets these signals, on the thread that caused them. A
/// handler that the program installs later gets them instead, until the next
/// call. The observer is always the same. One call at a time.
void observeFaults(void (*Observer)(const CaughtFault &));

} // namespace hipshot
