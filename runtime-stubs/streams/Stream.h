// An in-order queue of work. Thread-safe. Owned by its device's StreamSet.
#pragma once

#include "gather/Watchdog.h"
#include "streams/StreamCapture.h"

#include <atomic>
#include <mutex>

namespace hipshot {

class Event;
class NullStreamOrder;

class Stream {
public:
  Stream(Device &Owner, NullStreamOrder &Order, StreamKind Kind, int Priority,
         std::unique_ptr<BackendStream> Queue);
  ~Stream();
  /// Null unless Handle is a handle() of a live stream. Takes no lock.
  static Stream *fromHandle(void *Handle);

  Device &device() const { return Owner; }
  StreamKind kind() const { return Kind; }
  int priority() const { return Priority; }
  /// The driver's own handle where the backend has NativeHandles.
  void *handle() const { return Handle; }
  /// Gives out the driver's handle. From now on nothing is gathered here.
  Status shareNativeHandle(void *&Result);

  // While the stream is captured, these go to the capture instead.
  Status launch(const Launch &Work);
  /// Fails if it would run past the end of a known allocation. Has finished
  /// with pageable memory when it returns.
  Status copy(const Copy &Work);
  Status fill(const Fill &Work);
  Status call(const HostCall &Work);
  Status apply(ValueOperations Work);
  Status record(Event &Marker);
  Status wait(Event &Marker);
  /// What a library queues on the driver's handle Native, between these two, is
  /// one command of unknown effects. No lock is held meanwhile.
  Status beginNative(void *&Native);
  Status endNative(void *Native, const char *Name);

  // While the stream is captured, these fail and invalidate the capture.
  /// Runs work that was checked earlier, as it is.
  Status submit(const Command &Work);
  Status callOnce(const HostCall &Work);
  /// Records an event of the profiler's.
  Status mark(BackendEvent &Marker);
  /// Steps describes Graph to the tracer.
  Status launchGraph(BackendGraph &Graph, std::span<const GraphStep> Steps);
  Status prefetch(const void *Base, size_t Size, Device *ToOrHost);
  /// Gives NotReady while work is pending.
  Status query();
  Status synchronize();

  /// Submits gathered launches.
  void flush() { Held.flush(); }
  /// Waits for this stream's own work only.
  Status drain();
  /// Whether its own work is done, even while it is being captured.
  bool isIdle();
  /// Drops what it has cached about kernels.
  void forgetKernels();

  /// Its later work follows what the stream at the address Source freed to
  /// pools, up to when poolReleases() was Releases.
  struct Awaited {
    uintptr_t Source = 0;
    uint64_t Releases = 0;
  };
  Awaited lastAwaited();

  /// The caller owns the capture. Null ends it.
  Status setCapture(StreamCapture *NewCapture);
  StreamCapture *capture() const { return Capture; }

  /// The multiprocessors that it was made to use, or empty for all of them.
  std::vector<uint32_t> Mask;

private:
  friend class NullStreamOrder;
  using Guard = std::unique_lock<std::mutex>;

  Status takeTurn(Guard &Lock);
  /// Adds an event for the end of its work to Marks, if one is needed.
  Status endTurn(std::vector<std::unique_ptr<BackendEvent>> &Marks);
  Status refuseIfCaptured();
  /// Calls Act under the lock, once all that must precede it is submitted.
  template <class Action> Status inOrder(Action Act);
  /// Submits all that must precede a wait.
  Status settle(bool WillIdle);
  void interrupt(bool WillIdle = false);
  Status dispatch(const Dispatch &Work);
  bool followsLaunch();
  /// Submits a checked fill or copy, which may join the launches before it.
  template <class Transfer> Status transfer(const Transfer &Work);

  Device &Owner;
  NullStreamOrder &Order;
  gather::Watchdog &Flusher;
  StreamKind Kind;
  int Priority;
  Channel Out;
  void *Handle = nullptr;
  std::atomic<StreamCapture *> Capture = nullptr;

  std::mutex Mutex;
  /// See NullStreamOrder.
  bool HasTurn;
  bool Gathers;
  Awaited LastAwaited;
  gather::Holding Held{Mutex};
};

} // namespace hipshot
