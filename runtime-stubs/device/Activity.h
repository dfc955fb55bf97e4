// Which of a device's streams have been given work since it was last idle. A
// driver's wait for the device visits every stream, so when only one can be
// busy it is cheaper to wait for that one. Thread-safe.
#pragma once

#include "contract/Backend.h"

#include <atomic>
#include <mutex>

namespace hipshot {

class Activity {
public:
  /// Call after giving Queue work.
  void note(const std::shared_ptr<BackendStream> &Queue) {
    const void *Seen = Busy.load();
    if (Seen == several())
      return;
    ++Notes;
    if (Seen != Queue.get()) [[unlikely]]
      noteChange(Queue);
  }
  /// Whether work may arrive that is not noted.
  void setShared(bool Shared) { IsShared = Shared; }
  void forget(const BackendStream &Idle);

  Status wait(BackendStream &Queue);
  /// If it MaySkip, it does not call the driver when the one stream that had
  /// work has been waited for since.
  Status wait(BackendDevice &Driver, bool MaySkip);
  /// Whether all work so far is known to be done. Does not wait.
  bool isIdle(BackendDevice &Driver);
  /// Whether all noted work has been waited for. Does not call the driver.
  bool isSettled();
  /// How many waits have ended.
  uint64_t waits() const { return Waits.load(std::memory_order_relaxed); }

private:
  const void *several() const { return this; }
  bool notesAllWork(BackendDevice &Driver) const;
  void noteChange(const std::shared_ptr<BackendStream> &Queue);

  /// Null, a stream, or several().
  std::atomic<const void *> Busy = nullptr;
  std::atomic<uint64_t> Waits = 0;
  /// Notes grows with any work while at most one stream is busy. Finished is
  /// what it was before a wait for that stream which succeeded.
  std::atomic<uint64_t> Notes = 0, Finished = 0;
  std::atomic<bool> IsShared = false;

  std::mutex Mutex;
  std::shared_ptr<BackendStream> OnlyBusy;
  /// During these, streams other than Busy may still have work.
  unsigned FullWaits = 0;
};

} // namespace hipshot
