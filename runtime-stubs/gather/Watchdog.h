// Submits the launches that a device's streams hold when the program makes no
// further call. Its thread polls while bursts are arriving, since waking it for
// each would cost more than gathering saves, and otherwise sleeps. Thread-safe.
#pragma once

#include "gather/Gatherer.h"

#include <condition_variable>
#include <mutex>
#include <vector>

namespace hipshot::gather {

/// What a stream shares with the watchdog.
struct Holding {
  /// Submits the held launches. Takes the lock.
  void flush();

  /// The stream's lock.
  std::mutex &Mutex;
  /// Made at the first launch.
  std::unique_ptr<Gatherer> Gathering = nullptr;
  // The watchdog reads these without the lock.
  enum class Watch { No, Requested, Yes };
  std::atomic<Watch> Watched = Watch::No;
  std::atomic<Time> HeldSince = {}, LastBurst = {};
};

class Watchdog final : public DeviceResource {
public:
  explicit Watchdog(Device &) {}

  /// Starts the thread, which takes too long to leave until a burst.
  void start();
  /// Lets Queue hold launches, from when the thread has woken until Queue has
  /// been quiet for a while.
  void watch(Holding &Queue);
  /// Queue holds nothing, and no other thread is using it.
  void forget(Holding &Queue);
  void flush(Device &) override;

private:
  [[noreturn]] void run();
  /// Returns when to look at Queue again, or zero for never.
  static Time inspect(Holding &Queue, Time Now);

  std::mutex Mutex;
  std::condition_variable Wake;
  std::once_flag Started;
  std::vector<Holding *> Watched;
};

} // namespace hipshot::gather
