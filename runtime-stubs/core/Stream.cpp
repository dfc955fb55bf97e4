#include "core/Stream.h"

#include "core/Device.h"
#include "core/Event.h"
#include "core/HandleTable.h"
#include "core/Hooks.h"
#include "core/Kernel.h"
#include "core/Memory.h"

namespace hipshot {

static constinit HandleTable<Stream> Streams;

Stream *Stream::fromHandle(void *Handle) { return Streams.find(Handle); }

Status findStream(void *Handle, Stream *&Result) {
  constexpr uintptr_t Legacy = 1, PerThread = 2;
  auto Value = reinterpret_cast<uintptr_t>(Handle);
  if (Value > PerThread && (Result = Stream::fromHandle(Handle)))
    return {};
  Device *Current = nullptr;
  HIPSHOT_TRY(currentDevice(Current));
  if (Value <= Legacy)
    return Current->nullStream(Result);
  if (Value == PerThread)
    return Current->perThreadStream(Result);
  if (Current->adoptStream(Handle, Result).ok())
    return {};
  return {Error::InvalidHandle,
          "a stream was used that is destroyed or was never created; check "
          "the stream argument"};
}

Stream::Stream(Device &Owner, StreamKind Kind, int Priority,
               std::unique_ptr<BackendStream> Queue)
    : Owner(Owner), Kind(Kind), Priority(Priority), Driver(std::move(Queue)),
      Trace(Runtime::get().tracer()), HasTurn(Kind == StreamKind::NonBlocking) {
  if (Kind == StreamKind::Null)
    return;
  Handle = Owner.traits().NativeHandles ? Driver->nativeHandle() : this;
  Streams.set(Handle, this);
}

Stream::~Stream() {
  if (Handle)
    Streams.set(Handle, nullptr);
}

Status Stream::takeTurn(Guard &Lock) {
  if (HasTurn) [[likely]]
    return {};
  Lock.unlock();
  return Owner.Order.giveTurn(*this, Lock);
}

Status Stream::endTurn(std::vector<std::unique_ptr<BackendEvent>> &Marks) {
  Guard Lock(Mutex);
  HasTurn = false;
  HIPSHOT_TRY(flushLocked());
  if (Owner.traits().OrdersNullStream || Driver->query().ok())
    return {};
  std::unique_ptr<BackendEvent> Mark;
  HIPSHOT_TRY(Owner.backend().createEvent({.Timing = false}, Mark));
  HIPSHOT_TRY(Driver->record(*Mark));
  Marks.push_back(std::move(Mark));
  return {};
}

Status Stream::flushLocked() { return {}; }

Status Stream::refuseIfCaptured() {
  StreamCapture *Active = capture();
  if (!Active) [[likely]]
    return {};
  Active->invalidate();
  return {Error::CaptureUnsupported,
          "a stream was waited for, or given work that cannot be captured, "
          "during its capture; end the capture first"};
}

template <class Action> Status Stream::inOrder(Action Act) {
  HIPSHOT_TRY(refuseIfCaptured());
  Guard Lock(Mutex);
  HIPSHOT_TRY(takeTurn(Lock));
  HIPSHOT_TRY(flushLocked());
  return Act();
}

static Status run(BackendStream &Queue, const Command &Work) {
  if (const auto *Kernel = std::get_if<Dispatch>(&Work))
    return Queue.dispatch(*Kernel);
  if (const auto *Transfer = std::get_if<Copy>(&Work))
    return Queue.copy(*Transfer);
  if (const auto *Pattern = std::get_if<Fill>(&Work))
    return Queue.fill(*Pattern);
  if (const auto *Call = std::get_if<HostCall>(&Work))
    return Queue.call(*Call);
  return {};
}

Status Stream::send(const Command &Work) {
  if (!Trace) [[likely]]
    return run(*Driver, Work);
  GraphStep Step{Work, {}};
  void *Token = Trace->begin(*this, *Driver, {{&Step, 1}, Submission::Direct});
  Status Result = run(*Driver, Work);
  Trace->end(Token, *Driver);
  return Result;
}

Status Stream::send(BackendGraph &Graph, const Submission &Work) {
  if (!Trace) [[likely]]
    return Driver->launchGraph(Graph);
  void *Token = Trace->begin(*this, *Driver, Work);
  Status Result = Driver->launchGraph(Graph);
  Trace->end(Token, *Driver);
  return Result;
}

Status Stream::launch(const Launch &Work) {
  LoadedKernel *Callee = nullptr;
  HIPSHOT_TRY(Work.Callee->load(Owner, Callee));
  Dispatch Checked;
  HIPSHOT_TRY(Callee->prepare(Work, Checked));
  if (StreamCapture *Active = capture()) [[unlikely]]
    return Active->launch(*this, Work);
  HIPSHOT_TRY(submit(Checked));
  return Runtime::get().launchesBlock() ? drain() : Status();
}

Status Stream::submit(const Command &Work) {
  return inOrder([&] { return send(Work); });
}

Status Stream::copy(const Copy &Work) {
  if (Work.Width == 0 || Work.Height == 0 || Work.Depth == 0)
    return {};
  bool Pageable = false;
  HIPSHOT_TRY(checkBounds(Work, Pageable));
  if (StreamCapture *Active = capture())
    return Active->copy(*this, Work);
  HIPSHOT_TRY(submit(Work));
  return Pageable && !Owner.traits().StagesPageableCopies
             ? Driver->synchronize()
             : Status();
}

Status Stream::fill(const Fill &Work) {
  if (Work.Width == 0 || Work.Height == 0)
    return {};
  HIPSHOT_TRY(checkBounds(Work));
  StreamCapture *Active = capture();
  return Active ? Active->fill(*this, Work) : submit(Work);
}

Status Stream::call(const HostCall &Work) {
  StreamCapture *Active = capture();
  return Active ? Active->call(*this, Work) : submit(Work);
}

Status Stream::record(Event &Marker) {
  if (&Marker.device() != &Owner)
    return {Error::InvalidHandle,
            "an event was recorded on another device's stream; create it "
            "after hipSetDevice"};
  if (StreamCapture *Active = capture())
    return Active->record(*this, Marker);
  HIPSHOT_TRY(inOrder([&] { return Driver->record(*Marker.Driver); }));
  if (Marker.Captured)
    Marker.Captured.reset();
  Marker.Recorded = true;
  return {};
}

Status Stream::mark(BackendEvent &Marker) {
  return inOrder([&] { return Driver->record(Marker); });
}

Status Stream::wait(Event &Marker) {
  if (std::shared_ptr<CapturedPoint> Point = Marker.Captured)
    return Point->join(*this);
  if (StreamCapture *Active = capture())
    return Active->waitForUncaptured(*this, Marker);
  if (!Marker.isRecorded())
    return {};
  return inOrder([&] { return Driver->wait(*Marker.Driver); });
}

Status Stream::launchGraph(BackendGraph &Graph,
                           std::span<const GraphStep> Steps) {
  return inOrder([&] { return send(Graph, {Steps, Submission::Graph}); });
}

Status Stream::prefetch(const void *Base, size_t Size, Device *ToOrHost) {
  BackendDevice &Target = (ToOrHost ? *ToOrHost : Owner).backend();
  return inOrder(
      [&] { return Target.prefetch(*Driver, Base, Size, !ToOrHost); });
}

Status Stream::flush() {
  Guard Lock(Mutex);
  return flushLocked();
}

Status Stream::drain() {
  Status Flushed = flush();
  HIPSHOT_TRY(Driver->synchronize());
  return Flushed;
}

Status Stream::query() {
  HIPSHOT_TRY(refuseIfCaptured());
  // The null stream also answers for the blocking streams.
  HIPSHOT_TRY(Kind == StreamKind::Null ? inOrder([] { return Status(); })
                                       : flush());
  return Driver->query();
}

Status Stream::synchronize() {
  HIPSHOT_TRY(inOrder([] { return Status(); }));
  return Driver->synchronize();
}

Status Stream::shareNativeHandle(void *&Result) {
  HIPSHOT_TRY(flush());
  Result = Driver->nativeHandle();
  return {};
}

Status Stream::setCapture(StreamCapture *NewCapture) {
  // This takes the turn from the null stream, whose next use is then noticed.
  if (NewCapture && !capture())
    HIPSHOT_TRY(inOrder([] { return Status(); }));
  Capture = NewCapture;
  Owner.Order.noteCapture(*this, NewCapture != nullptr);
  return {};
}

} // namespace hipshot
