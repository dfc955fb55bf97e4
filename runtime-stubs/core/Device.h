// One device, and the streams and events made on it. Thread-safe, except that
// nothing else may use the device during reset().
#pragma once

#include "core/Activity.h"
#include "core/NullStreamOrder.h"
#include "core/gather/Watchdog.h"

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace hipshot {

class Event;
class Stream;

class Device {
public:
  Device(int Index, std::unique_ptr<BackendDevice> Driver);
  ~Device();

  int index() const { return Index; }
  const DeviceInfo &info() const { return Driver->Info; }
  const BackendTraits &traits() const { return Driver->Traits; }
  /// For what needs no bookkeeping: memory use, limits, peers, graphs.
  BackendDevice &backend() const { return *Driver; }

  Status nullStream(Stream *&Result);
  /// The calling thread's own blocking stream.
  Status perThreadStream(Stream *&Result);
  /// Priority is clamped to the device's range.
  Status createStream(StreamKind Kind, int Priority, Stream *&Result);
  /// The stream of this device with that Stream::handle(), if it still exists.
  Stream *findOwnStream(void *Handle) const;
  Status adoptStream(void *Native, Stream *&Result);
  /// Waits for the stream's work first.
  Status destroy(Stream &Doomed);

  Status createEvent(EventOptions Options, Event *&Result);
  void destroy(Event &Doomed);

  /// Submits every stream's gathered launches.
  void flush() { Flusher.flushAll(); }
  /// Prints the failure of a launch whose call has returned, and keeps it for
  /// the next wait.
  void defer(const Status &Failure);
  /// Ends a wait: Waited if it failed, or else any deferred failure.
  Status finishWait(Status Waited);
  /// Once the device has started, loads a small program's kernels ahead of
  /// their first launches.
  void preload();
  /// Waits for all work. Unlike synchronize(), it leaves captures alone.
  Status drain();
  Status synchronize();
  /// How many times it has been waited for.
  uint64_t waits() const { return Log.waits(); }
  /// Waits, and drops whatever refers to kernels that are about to be unloaded.
  void releaseCode();
  /// Waits, then releases every stream, event, allocation and loaded image.
  Status reset();
  /// Changes at each reset, when backend objects made earlier become invalid.
  uint64_t generation() const { return Generation; }

  /// From hipSetDeviceFlags.
  std::atomic<unsigned> Flags = 0;

private:
  friend class Stream;

  Stream *addStream(StreamKind Kind, int Priority,
                    std::unique_ptr<BackendStream> Queue);

  int Index;
  std::unique_ptr<BackendDevice> Driver;
  std::atomic<uint64_t> Generation = 0;
  /// A device that was never given work is not started just to wait for it.
  std::atomic<bool> InUse = false;
  std::atomic<bool> Preloaded = false;
  std::atomic<Error> Deferred = Error::None;
  std::atomic<Stream *> Null = nullptr;
  NullStreamOrder Order;
  Activity Log;
  gather::Watchdog Flusher;

  std::mutex Mutex;
  std::unordered_map<Stream *, std::unique_ptr<Stream>> Streams;
  std::unordered_map<Event *, std::unique_ptr<Event>> Events;
};

} // namespace hipshot
