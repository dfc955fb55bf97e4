// Submits the launches that a device's streams hold when the program makes no
// further call. Its thread polls while bursts are arriving, since waking it for
// each would cost more than gathering saves, and otherwise sleeps. Thread-safe.
// Its lock is taken before any stream's.
#pragma once

#include "core/gather/Clock.h"

#include <condition_variable>
#include <mutex>
#include <vector>

namespace hipshot {
class Stream;
} // namespace hipshot

namespace hipshot::gather {

/// Never destroyed, like its device.
class Watchdog {
public:
  /// Starts the thread, which takes too long to leave until a burst.
  void start();
  /// Lets Queue hold launches, from when the thread has woken until Queue has
  /// been quiet for a while.
  void watch(Stream &Queue);
  /// Queue holds nothing, and no other thread is using it.
  void forget(Stream &Queue);
  void flushAll();

private:
  [[noreturn]] void run();
  /// Returns when to look at Queue again, or zero for never.
  static Time inspect(Stream &Queue, Time Now);

  std::mutex Mutex;
  std::condition_variable Wake;
  std::once_flag Started;
  std::vector<Stream *> Watched;
};

} // namespace hipshot::gather
