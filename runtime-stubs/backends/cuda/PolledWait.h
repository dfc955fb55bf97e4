// Ends a wait for a lone launch by polling a word of host memory, which the
// stream writes after the kernel (docs/launch-speed.md). The host sees that
// sooner than the driver's own wait returns. One for each context. Thread-safe.
#pragma once

#include "backends/cuda/Types.h"
#include "support/Status.h"

#include <atomic>
#include <mutex>

namespace hipshot::cuda {

class Context;

class PolledWait {
public:
  /// What it keeps of a stream. The first three are values of Ticks.
  struct Habit {
    /// At its last wait, and after its last lone launch, with a write or not.
    std::atomic<uint64_t> Awaited = 0, Lone = 0, Written = 0;
    /// How many lone launches in a row it has waited for.
    std::atomic<unsigned> Trips = 0;
  };

  explicit PolledWait(Context &Owner) : Owner(Owner) {}

  /// Registers the word, which may wait for the device as loading code does.
  void setUp();
  /// Work may arrive unseen, so nothing is polled until a reset.
  void stop();
  /// The context is being reset.
  void reset();

  /// All work is queued by an Act that is given to one of these. The driver's
  /// own wait must follow a kernel that MayPrint.
  template <class Action> Status submit(Action Act) {
    ++Ticks;
    confirm();
    Status Result = Act();
    ++Ticks;
    return Result;
  }
  template <class Action>
  Status launch(StreamHandle Stream, Habit &Own, bool MayPrint, Action Act) {
    const uint64_t Before = Ticks++;
    const bool Resumes = confirmUnless(&Own);
    Status Result = Act();
    if (Result.ok() && !MayPrint && Before == Own.Awaited)
      noteLoneLaunch(Stream, Own, Before + 2);
    else if (Resumes && !Result.ok())
      (void)waitInDriver(Stream);
    ++Ticks;
    return Result;
  }

  Status synchronize(StreamHandle Stream, Habit &Own);
  /// The driver learns a moment after the host that a polled stream is idle.
  /// Call this before asking it about any stream, or destroying one.
  void confirm() { confirmUnless(nullptr); }

private:
  /// A program that waits only a few times has nothing to gain.
  static constexpr unsigned TripsBeforePolling = 16;

  /// Returns whether Spared is the stream that it would have waited for.
  bool confirmUnless(const Habit *Spared);
  void noteLoneLaunch(StreamHandle Stream, Habit &Own, uint64_t End);
  bool poll(uint64_t Value) const;
  bool leaveUnconfirmed(StreamHandle Stream, const Habit &Own, uint64_t Now);
  Status waitInDriver(StreamHandle Stream);

  Context &Owner;
  /// Grows as each submission in the context begins, and again as it ends.
  std::atomic<uint64_t> Ticks = 0;
  std::atomic<bool> WasSetUp = false, IsStopped = false;
  /// As the host and the device see it. The latter is null until it is ready.
  std::atomic<uint64_t> *Word = nullptr;
  std::atomic<void *> WordOnDevice = nullptr;

  /// The stream whose wait was polled, if nothing has been submitted since.
  /// Both are changed under the lock.
  std::atomic<const Habit *> Unconfirmed = nullptr;
  StreamHandle UnconfirmedStream = nullptr;
  std::mutex Mutex;
};

} // namespace hipshot::cuda
