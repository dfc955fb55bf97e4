#include "core/Device.h"

#include "core/Event.h"
#include "core/Hooks.h"
#include "core/ManagedVariables.h"
#include "core/Memory.h"
#include "core/Registry.h"
#include "core/Stream.h"

#include <algorithm>
#include <utility>

namespace hipshot {

namespace {

struct ThreadStream {
  Stream *Queue = nullptr;
  uint64_t Generation = 0;
};

} // namespace

static constinit thread_local ThreadStream ThreadStreams[MaxDevices];

namespace {

/// Apart from ThreadStreams, which global destructors may still use.
struct ThreadStreamReleaser {
  ~ThreadStreamReleaser() {
    for (Device *Each : Runtime::get().devices()) {
      ThreadStream Own = std::exchange(ThreadStreams[Each->index()], {});
      if (Own.Queue && Own.Generation == Each->generation())
        Each->destroy(*Own.Queue).print();
    }
  }
};

} // namespace

Device::Device(int Index, std::unique_ptr<BackendDevice> Driver)
    : Index(Index), Driver(std::move(Driver)) {}

Device::~Device() = default;

Stream *Device::addStream(StreamKind Kind, int Priority,
                          std::unique_ptr<BackendStream> Queue) {
  auto Added =
      std::make_unique<Stream>(*this, Kind, Priority, std::move(Queue));
  Stream *Result = Added.get();
  Streams.emplace(Result, std::move(Added));
  InUse = true;
  return Result;
}

Status Device::nullStream(Stream *&Result) {
  Result = Null.load(std::memory_order_acquire);
  if (Result) [[likely]]
    return {};
  std::lock_guard Lock(Mutex);
  if (!Null) {
    std::unique_ptr<BackendStream> Queue;
    HIPSHOT_TRY(Driver->createStream(StreamKind::Null, 0, Queue));
    Null = addStream(StreamKind::Null, 0, std::move(Queue));
  }
  Result = Null;
  return {};
}

Status Device::perThreadStream(Stream *&Result) {
  ThreadStream &Own = ThreadStreams[Index];
  if (!Own.Queue || Own.Generation != generation()) [[unlikely]] {
    HIPSHOT_TRY(createStream(StreamKind::Blocking, 0, Own.Queue));
    Own.Generation = generation();
    thread_local ThreadStreamReleaser Releaser;
  }
  Result = Own.Queue;
  return {};
}

Status Device::createStream(StreamKind Kind, int Priority, Stream *&Result) {
  Priority =
      std::clamp(Priority, info().GreatestPriority, info().LeastPriority);
  std::unique_ptr<BackendStream> Queue;
  HIPSHOT_TRY(Driver->createStream(Kind, Priority, Queue));
  preload();
  std::lock_guard Lock(Mutex);
  Result = addStream(Kind, Priority, std::move(Queue));
  return {};
}

Stream *Device::findOwnStream(void *Handle) const {
  Stream *Found = Handle ? Stream::fromHandle(Handle) : Null.load();
  return Found && &Found->device() == this ? Found : nullptr;
}

Status Device::adoptStream(void *Native, Stream *&Result) {
  std::lock_guard Lock(Mutex);
  Result = Stream::fromHandle(Native);
  if (Result)
    return {};
  std::unique_ptr<BackendStream> Queue;
  HIPSHOT_TRY(Driver->adoptStream(Native, Queue));
  // Its driver orders it with the null stream, if it is a blocking one.
  Result = addStream(StreamKind::NonBlocking, 0, std::move(Queue));
  return {};
}

Status Device::destroy(Stream &Doomed) {
  if (Doomed.kind() == StreamKind::Null)
    return Error::InvalidHandle;
  if (StreamCapture *Capture = Doomed.capture()) {
    Capture->abandon(Doomed);
    HIPSHOT_TRY(Doomed.setCapture(nullptr));
  }
  Status Finished = Doomed.drain();
  Order.forget(Doomed);
  std::lock_guard Lock(Mutex);
  Streams.erase(&Doomed);
  return Finished;
}

Status Device::createEvent(EventOptions Options, Event *&Result) {
  std::unique_ptr<BackendEvent> Marker;
  HIPSHOT_TRY(Driver->createEvent(Options, Marker));
  auto Added = std::make_unique<Event>(*this, Options, std::move(Marker));
  Result = Added.get();
  std::lock_guard Lock(Mutex);
  Events.emplace(Result, std::move(Added));
  return {};
}

void Device::destroy(Event &Doomed) {
  std::lock_guard Lock(Mutex);
  Events.erase(&Doomed);
}

void Device::preload() {
  if (traits().LoadsQuickly && !Preloaded.exchange(true))
    Registry::get().preload(*this);
}

void Device::defer(const Status &Failure) {
  Failure.print();
  if (!Failure.ok())
    Deferred = Failure.code();
}

Status Device::finishWait(Status Waited) {
  if (!Waited.ok() || Deferred == Error::None) [[likely]]
    return Waited;
  return Deferred.exchange(Error::None);
}

Status Device::drain() {
  if (!InUse)
    return {};
  flush();
  return finishWait(Log.wait(*Driver));
}

Status Device::synchronize() {
  if (Order.invalidateCaptures(/*BlockingOnly=*/false))
    return {Error::CaptureUnsupported,
            "the device was synchronised while a stream was being captured; "
            "end the capture first"};
  // Another library may have queued work, though the program has not.
  InUse = true;
  return drain();
}

void Device::releaseCode() {
  drain().print();
  releaseGraphs(*this);
  std::lock_guard Lock(Mutex);
  for (auto &[Queue, Owned] : Streams)
    Queue->forgetKernels();
}

Status Device::reset() {
  // A fault is what a reset is there to clear, so it does not stop one.
  releaseCode();
  releaseRegions(*this);
  if (Tracer *Active = Runtime::get().tracer())
    Active->releaseDevice(Index);
  for (auto &[Queue, Owned] : Streams)
    if (StreamCapture *Capture = Queue->capture())
      Capture->abandon(*Queue);
  Order.clear();
  Null = nullptr;
  Streams.clear();
  Events.clear();
  Registry::get().unloadFrom(*this);
  releaseAllocations(*this);
  ++Generation;
  Log.setShared(false);
  Flags = 0;
  Preloaded = false;
  // The program reaches these with no call in which to allocate them again.
  if (hasManagedVariables())
    return {};
  InUse = false;
  return Driver->reset();
}

} // namespace hipshot
