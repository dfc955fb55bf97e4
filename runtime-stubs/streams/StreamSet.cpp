#include "streams/StreamSet.h"

#include "code/Registry.h"
#include "support/Lifetime.h"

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
    if (isCutOffAtExit())
      return;
    for (Device *Each : Device::all()) {
      ThreadStream Own = std::exchange(ThreadStreams[Each->index()], {});
      if (Own.Queue && Own.Generation == Each->generation())
        streamsOf(*Each).destroy(*Own.Queue).print();
    }
  }
};

} // namespace

Stream *StreamSet::addStream(StreamKind Kind, int Priority,
                             std::unique_ptr<BackendStream> Queue) {
  auto Added =
      std::make_unique<Stream>(Owner, Order, Kind, Priority, std::move(Queue));
  Stream *Result = Added.get();
  Streams.emplace(Result, std::move(Added));
  Owner.noteUse();
  return Result;
}

Status StreamSet::nullStream(Stream *&Result) {
  Result = Null.load(std::memory_order_acquire);
  if (Result) [[likely]]
    return {};
  std::lock_guard Lock(Mutex);
  if (!Null) {
    std::unique_ptr<BackendStream> Queue;
    HIPSHOT_TRY(Owner.backend().createStream(StreamKind::Null, 0, Queue));
    Null = addStream(StreamKind::Null, 0, std::move(Queue));
  }
  Result = Null;
  return {};
}

Status StreamSet::perThreadStream(Stream *&Result) {
  ThreadStream &Own = ThreadStreams[Owner.index()];
  if (!Own.Queue || Own.Generation != Owner.generation()) [[unlikely]] {
    HIPSHOT_TRY(createStream(StreamKind::Blocking, 0, Own.Queue));
    Own.Generation = Owner.generation();
    thread_local ThreadStreamReleaser Releaser;
  }
  Result = Own.Queue;
  return {};
}

Status StreamSet::createStream(StreamKind Kind, int Priority, Stream *&Result) {
  Priority = std::clamp(Priority, Owner.info().GreatestPriority,
                        Owner.info().LeastPriority);
  std::unique_ptr<BackendStream> Queue;
  HIPSHOT_TRY(Owner.backend().createStream(Kind, Priority, Queue));
  Registry::get().preload(Owner);
  std::lock_guard Lock(Mutex);
  Result = addStream(Kind, Priority, std::move(Queue));
  return {};
}

Status StreamSet::createMaskedStream(std::span<const uint32_t> Mask,
                                     Stream *&Result) {
  std::unique_ptr<BackendStream> Queue;
  HIPSHOT_TRY(Owner.backend().createMaskedStream(Mask, Queue));
  std::lock_guard Lock(Mutex);
  Result = addStream(StreamKind::Blocking, 0, std::move(Queue));
  Result->Mask.assign(Mask.begin(), Mask.end());
  return {};
}

Stream *StreamSet::findOwnStream(void *Handle) const {
  Stream *Found = Handle ? Stream::fromHandle(Handle) : Null.load();
  return Found && &Found->device() == &Owner ? Found : nullptr;
}

Status StreamSet::adoptStream(void *Native, Stream *&Result) {
  std::lock_guard Lock(Mutex);
  Result = Stream::fromHandle(Native);
  if (Result)
    return {};
  std::unique_ptr<BackendStream> Queue;
  HIPSHOT_TRY(Owner.backend().adoptStream(Native, Queue));
  // Its driver orders it with the null stream, if it is a blocking one.
  Result = addStream(StreamKind::NonBlocking, 0, std::move(Queue));
  return {};
}

Status StreamSet::destroy(Stream &Doomed) {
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

bool StreamSet::areIdle() {
  std::lock_guard Lock(Mutex);
  return std::ranges::all_of(Streams,
                             [](auto &Each) { return Each.first->isIdle(); });
}

Event *StreamSet::addEvent(EventOptions Options,
                           std::unique_ptr<BackendEvent> Marker) {
  auto Added = std::make_unique<Event>(Owner, Options, std::move(Marker));
  Event *Result = Added.get();
  std::lock_guard Lock(Mutex);
  Events.emplace(Result, std::move(Added));
  return Result;
}

Status StreamSet::createEvent(EventOptions Options, Event *&Result) {
  std::unique_ptr<BackendEvent> Marker;
  HIPSHOT_TRY(Owner.backend().createEvent(Options, Marker));
  Result = addEvent(Options, std::move(Marker));
  return {};
}

Status StreamSet::importEvent(const SharedHandle &Shared, Event *&Result) {
  std::unique_ptr<BackendEvent> Marker;
  HIPSHOT_TRY(Owner.backend().importEvent(Shared, Marker));
  Result = addEvent({.Timing = false, .Exportable = true}, std::move(Marker));
  return {};
}

void StreamSet::destroy(Event &Doomed) {
  std::lock_guard Lock(Mutex);
  Events.erase(&Doomed);
}

Status StreamSet::permitWait(Device &) {
  if (!Order.invalidateCaptures(/*BlockingOnly=*/false))
    return {};
  return {Error::CaptureUnsupported,
          "the device was synchronised while a stream was being captured; "
          "end the capture first"};
}

void StreamSet::releaseCode(Device &) {
  std::lock_guard Lock(Mutex);
  for (auto &[Queue, Owned] : Streams)
    Queue->forgetKernels();
}

void StreamSet::release(Device &) {
  for (auto &[Queue, Owned] : Streams)
    if (StreamCapture *Capture = Queue->capture())
      Capture->abandon(*Queue);
  Order.clear();
  Null = nullptr;
  Streams.clear();
  Events.clear();
}

} // namespace hipshot
