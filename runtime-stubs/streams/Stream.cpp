#include "streams/Stream.h"

#include "code/Kernel.h"
#include "gather/Transfers.h"
#include "memory/Freed.h"
#include "memory/Memory.h"
#include "streams/Event.h"
#include "streams/HostFunctions.h"
#include "streams/NullStreamOrder.h"
#include "support/HandleTable.h"
#include "support/Lifetime.h"

namespace hipshot {

Stream *Stream::fromHandle(void *Handle) {
  return HandleTable<Stream>::find(Handle);
}

Stream::Stream(Device &Owner, NullStreamOrder &Order, StreamKind Kind,
               int Priority, std::unique_ptr<BackendStream> Queue)
    : Owner(Owner), Order(Order), Flusher(Owner.resource<gather::Watchdog>()),
      Kind(Kind), Priority(Priority), Out(Owner, Kind, std::move(Queue)),
      HasTurn(Kind == StreamKind::NonBlocking),
      Gathers(Owner.traits().Gathers && Owner.settings().MayGather) {
  if (Gathers)
    Flusher.start();
  if (Kind == StreamKind::Null)
    return;
  Handle = Owner.traits().NativeHandles ? Out.queue().nativeHandle() : this;
  HandleTable<Stream>::set(Handle, this);
}

Stream::~Stream() {
  Flusher.forget(Held);
  if (Handle)
    HandleTable<Stream>::set(Handle, nullptr);
}

Status Stream::takeTurn(Guard &Lock) {
  if (HasTurn) [[likely]]
    return {};
  Lock.unlock();
  return Order.giveTurn(*this, Lock);
}

Status Stream::endTurn(std::vector<std::unique_ptr<BackendEvent>> &Marks) {
  Guard Lock(Mutex);
  HasTurn = false;
  interrupt();
  if (Owner.traits().OrdersNullStream || Out.queue().query().ok())
    return {};
  std::unique_ptr<BackendEvent> Mark;
  HIPSHOT_TRY(Owner.backend().createEvent({.Timing = false}, Mark));
  HIPSHOT_TRY(Out.use([&](BackendStream &To) { return To.record(*Mark); }));
  Marks.push_back(std::move(Mark));
  return {};
}

void Stream::interrupt(bool WillIdle) {
  if (Held.Gathering)
    Held.Gathering->interrupt(WillIdle);
}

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
  interrupt();
  return Out.use(Act);
}

Status Stream::dispatch(const Dispatch &Work) {
  using Watch = gather::Holding::Watch;
  Guard Lock(Mutex);
  HIPSHOT_TRY(takeTurn(Lock));
  if (!Gathers)
    return Out.send(Work);
  if (!Held.Gathering) [[unlikely]]
    Held.Gathering = std::make_unique<gather::Gatherer>(
        Owner, Out, Kind != StreamKind::NonBlocking, Held.HeldSince);
  // At exit there may be no time left for the watchdog to act in.
  HIPSHOT_TRY(
      Held.Gathering->add(Work, Held.Watched == Watch::Yes && !isExiting()));
  if (!Held.Gathering->isInBurst())
    return {};
  Held.LastBurst.store(Held.Gathering->lastSubmission(),
                       std::memory_order_relaxed);
  if (Held.Watched == Watch::No) [[unlikely]] {
    Lock.unlock();
    Flusher.watch(Held);
  }
  return {};
}

Status Stream::launch(const Launch &Work) {
  LoadedKernel *Callee = nullptr;
  HIPSHOT_TRY(Work.Callee->load(Owner, Callee));
  Dispatch Checked;
  HIPSHOT_TRY(Callee->prepare(Work, Checked));
  if (StreamCapture *Active = capture()) [[unlikely]]
    return Active->launch(*this, Work);
  // The driver may yet refuse a cooperative launch, so none is held back.
  HIPSHOT_TRY(Work.Attributes.Cooperative ? submit(Checked)
                                          : dispatch(Checked));
  return Owner.settings().LaunchesBlock ? drain() : Status();
}

Status Stream::submit(const Command &Work) {
  return inOrder([&](BackendStream &) { return Out.send(Work); });
}

bool Stream::followsLaunch() {
  Guard Lock(Mutex);
  return Gathers && Held.Gathering && Held.Gathering->followsLaunch();
}

template <class Transfer> Status Stream::transfer(const Transfer &Work) {
  // On its own it is left to the driver, which may need no room for a kernel.
  if (TransferArguments Arguments; followsLaunch())
    if (std::optional<Dispatch> AsLaunch =
            Owner.resource<gather::Transfers>().toLaunch(Work, Arguments))
      return dispatch(*AsLaunch);
  return submit(Work);
}

Status Stream::copy(const Copy &Work) {
  if (Work.Width == 0 || Work.Height == 0 || Work.Depth == 0)
    return {};
  bool Pageable = false;
  HIPSHOT_TRY(checkBounds(Work, Pageable));
  if (StreamCapture *Active = capture())
    return Active->copy(*this, Work);
  HIPSHOT_TRY(transfer(Work));
  return Pageable && !Owner.traits().StagesPageableCopies
             ? Out.queue().synchronize()
             : Status();
}

Status Stream::fill(const Fill &Work) {
  if (Work.Width == 0 || Work.Height == 0)
    return {};
  HIPSHOT_TRY(checkBounds(Work));
  StreamCapture *Active = capture();
  return Active ? Active->fill(*this, Work) : transfer(Work);
}

Status Stream::call(const HostCall &Work) {
  StreamCapture *Active = capture();
  return Active ? Active->call(*this, Work) : callOnce(Work);
}

Status Stream::apply(ValueOperations Work) {
  HIPSHOT_TRY(checkBounds(Work));
  StreamCapture *Active = capture();
  return Active ? Active->apply(*this, Work) : submit(Work);
}

Status Stream::callOnce(const HostCall &Work) {
  HostCall Wrapped = wrapForOneRun(Work);
  Status Result = submit(Wrapped);
  if (!Result.ok())
    delete static_cast<HostCall *>(Wrapped.Data);
  return Result;
}

Status Stream::record(Event &Marker) {
  if (&Marker.device() != &Owner)
    return {Error::InvalidHandle,
            "an event was recorded on another device's stream; create it "
            "after hipSetDevice"};
  if (StreamCapture *Active = capture())
    return Active->record(*this, Marker);
  const auto Self = reinterpret_cast<uintptr_t>(this);
  if (uintptr_t Last = Marker.Source.exchange(Self); Last && Last != Self)
    Marker.HasOneSource = false;
  const uint64_t Releases = poolReleases();
  HIPSHOT_TRY(
      inOrder([&](BackendStream &To) { return To.record(*Marker.Driver); }));
  Marker.Releases = Releases;
  if (Marker.Captured)
    Marker.Captured.reset();
  Marker.Recorded = true;
  return {};
}

Status Stream::mark(BackendEvent &Marker) {
  return inOrder([&](BackendStream &To) { return To.record(Marker); });
}

Status Stream::wait(Event &Marker) {
  if (std::shared_ptr<CapturedPoint> Point = Marker.Captured)
    return Point->join(*this);
  if (StreamCapture *Active = capture())
    return Active->waitForUncaptured(*this, Marker);
  if (!Marker.isRecorded())
    return {};
  const Awaited Point{Marker.Source, Marker.Releases};
  return inOrder([&](BackendStream &To) -> Status {
    HIPSHOT_TRY(To.wait(*Marker.Driver));
    if (Marker.HasOneSource)
      LastAwaited = Point;
    return {};
  });
}

Stream::Awaited Stream::lastAwaited() {
  Guard Lock(Mutex);
  return LastAwaited;
}

Status Stream::beginNative(void *&Native) {
  if (StreamCapture *Active = capture())
    return Active->beginNative(*this, Native);
  Native = Out.queue().nativeHandle();
  return settle(/*WillIdle=*/false);
}

Status Stream::endNative(void *Native, const char *Name) {
  if (Native == Out.queue().nativeHandle())
    return inOrder([](BackendStream &) { return Status(); });
  StreamCapture *Active = capture();
  return Active ? Active->endNative(*this, Native, Name) : Error::InvalidValue;
}

Status Stream::launchGraph(BackendGraph &Graph,
                           std::span<const GraphStep> Steps) {
  return inOrder([&](BackendStream &) {
    return Out.send(Graph, {Steps, Submission::Graph});
  });
}

Status Stream::prefetch(const void *Base, size_t Size, Device *ToOrHost) {
  BackendDevice &Target = (ToOrHost ? *ToOrHost : Owner).backend();
  return inOrder([&](BackendStream &To) {
    return Target.prefetch(To, Base, Size, !ToOrHost);
  });
}

void Stream::forgetKernels() {
  Guard Lock(Mutex);
  interrupt();
  Held.Gathering.reset();
}

Status Stream::drain() {
  flush();
  return Owner.finishWait(Out.queue().synchronize());
}

bool Stream::isIdle() {
  flush();
  return Out.queue().query().code() != Error::NotReady;
}

Status Stream::settle(bool WillIdle) {
  HIPSHOT_TRY(refuseIfCaptured());
  Guard Lock(Mutex);
  HIPSHOT_TRY(takeTurn(Lock));
  interrupt(WillIdle);
  return {};
}

Status Stream::query() {
  HIPSHOT_TRY(refuseIfCaptured());
  // The null stream also answers for the blocking streams.
  if (Kind == StreamKind::Null)
    HIPSHOT_TRY(settle(/*WillIdle=*/false));
  else
    flush();
  return Owner.finishWait(Out.queue().query());
}

Status Stream::synchronize() {
  HIPSHOT_TRY(settle(/*WillIdle=*/true));
  return Owner.finishWait(Owner.activity().wait(Out.queue()));
}

Status Stream::shareNativeHandle(void *&Result) {
  Guard Lock(Mutex);
  interrupt();
  Gathers = false;
  Owner.activity().setShared(true);
  Result = Out.queue().nativeHandle();
  return {};
}

Status Stream::setCapture(StreamCapture *NewCapture) {
  // This takes the turn from the null stream, whose next use is then noticed.
  if (NewCapture && !capture())
    HIPSHOT_TRY(settle(/*WillIdle=*/false));
  Capture = NewCapture;
  Order.noteCapture(*this, NewCapture != nullptr);
  return {};
}

} // namespace hipshot
