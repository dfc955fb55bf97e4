// A point in a stream. Thread-safe. Owned by its device's StreamSet.
#pragma once

#include "contract/Backend.h"

#include <atomic>

namespace hipshot {

class CapturedPoint;
class Device;

class Event {
public:
  Event(Device &Owner, EventOptions Options,
        std::unique_ptr<BackendEvent> Marker);
  ~Event();

  Device &device() const { return Owner; }
  /// The driver's own handle where the backend has NativeHandles.
  void *handle() const { return Handle; }

  /// An event that was never recorded is complete.
  Status query();
  Status synchronize();
  Status millisecondsSince(Event &Start, float &Result);
  Status share(SharedHandle &Result);

  /// Set by a capture that records the event, until a stream records it.
  std::shared_ptr<CapturedPoint> Captured;

private:
  friend class Stream;

  bool isRecorded() const;

  Device &Owner;
  EventOptions Options;
  std::unique_ptr<BackendEvent> Driver;
  void *Handle;
  std::atomic<bool> Recorded = false;

  /// The address of the stream that records it. Once a second stream has, or
  /// others may, nothing is known of what it follows.
  std::atomic<uintptr_t> Source = 0;
  std::atomic<bool> HasOneSource;
  /// poolReleases() before a record.
  std::atomic<uint64_t> Releases = 0;
};

/// Takes no lock.
Status findEvent(void *Handle, Event *&Result);

} // namespace hipshot
