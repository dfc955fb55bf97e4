// An in-order queue of work. Thread-safe. Owned by its device.
#pragma once

#include "core/Backend.h"

#include <atomic>
#include <mutex>

namespace hipshot {

class Device;
class Event;
class Stream;
class StreamCapture;

/// Handle is what a program holds: null, hipStreamLegacy (1),
/// hipStreamPerThread (2) or a Stream::handle(). Takes no lock.
Status findStream(void *Handle, Stream *&Result);

class Stream {
public:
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
  Status record(Event &Marker);
  Status wait(Event &Marker);

  // While the stream is captured, these fail and invalidate the capture.
  /// Runs work that was checked earlier, as it is.
  Status submit(const Command &Work);
  /// Steps describes Graph to the tracer.
  Status launchGraph(BackendGraph &Graph, std::span<const GraphStep> Steps);
  Status prefetch(const void *Base, size_t Size, Device *ToOrHost);
  /// Gives NotReady while work is pending.
  Status query();
  Status synchronize();

  /// The caller owns the capture. Null ends it.
  Status setCapture(StreamCapture *NewCapture);
  StreamCapture *capture() const { return Capture; }

private:
  Device &Owner;
  StreamKind Kind;
  int Priority;
  void *Handle;
  std::atomic<StreamCapture *> Capture = nullptr;
};

} // namespace hipshot
