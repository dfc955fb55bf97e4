#include "backends/cuda/Queue.h"

#include "backends/cuda/Graph.h"
#include "backends/cuda/Parameters.h"

namespace hipshot::cuda {

namespace {

class Event final : public BackendEvent {
public:
  Event(Context &Owner, EventHandle Handle) : Owner(Owner), Handle(Handle) {}
  ~Event() override { (void)Owner.call(cuEventDestroy, Handle); }

  static EventHandle handleOf(BackendEvent &Marker) {
    return static_cast<Event &>(Marker).Handle;
  }

  Status query() override { return Owner.call(cuEventQuery, Handle); }
  Status synchronize() override {
    return Owner.call(cuEventSynchronize, Handle);
  }
  Status millisecondsSince(BackendEvent &Start, float &Time) override {
    return Owner.call(cuEventElapsedTime, &Time, handleOf(Start), Handle);
  }
  Status share(SharedHandle &Shared) override {
    return Owner.call(cuIpcGetEventHandle, &Shared, Handle);
  }
  void *nativeHandle() override { return Handle; }

private:
  Context &Owner;
  EventHandle Handle;
};

class Stream final : public BackendStream {
public:
  Stream(Context &Owner, StreamHandle Handle) : Owner(Owner), Handle(Handle) {}
  ~Stream() override {
    Owner.polling().confirm();
    if (Handle)
      (void)Owner.call(cuStreamDestroy, Handle);
  }

  Status dispatch(const Dispatch &Work) override;
  Status copy(const Copy &Work) override;
  Status fill(const Fill &Work) override;
  Status call(const HostCall &Work) override {
    return queue(cuLaunchHostFunc, Handle, Work.Function, Work.Data);
  }
  Status apply(const ValueOperation &Work) override;
  Status launchGraph(BackendGraph &Work) override {
    return Owner.polling().submit(
        [&] { return static_cast<Graph &>(Work).launch(Handle); });
  }
  Status record(BackendEvent &Marker) override {
    return queue(cuEventRecord, Event::handleOf(Marker), Handle);
  }
  Status wait(BackendEvent &Marker) override {
    return queue(cuStreamWaitEvent, Handle, Event::handleOf(Marker), 0);
  }
  Status query() override {
    Owner.polling().confirm();
    return Owner.call(cuStreamQuery, Handle);
  }
  Status synchronize() override {
    return Owner.polling().synchronize(Handle, Waits);
  }
  void *nativeHandle() override {
    Owner.polling().stop();
    return Handle;
  }

  Status beginRecording() override {
    // A library may allocate or load code at its first call.
    return Owner.call(cuStreamBeginCapture, Handle,
                      CU_STREAM_CAPTURE_MODE_RELAXED);
  }
  Status endRecording(std::unique_ptr<BackendGraph> &Recorded) override;

private:
  /// For a call of the driver that queues anything but a kernel.
  template <class... Values> Status queue(Values... Call) {
    return Owner.polling().submit([&] { return Owner.call(Call...); });
  }

  Context &Owner;
  StreamHandle Handle;
  PolledWait::Habit Waits;
};

} // namespace

Status Stream::dispatch(const Dispatch &Work) {
  static constexpr LaunchAttribute Chain{
      CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION, {{1}}};
  static constexpr LaunchAttribute Together{CU_LAUNCH_ATTRIBUTE_COOPERATIVE,
                                            {{1}}};
  const auto [Chained, Cooperative] = Work.Attributes;
  PackedKernel Packed(Work);
  const KernelNode &Node = *Packed.get();
  LaunchConfig Config{Node.Grid,
                      Node.Block,
                      Node.SharedBytes,
                      Handle,
                      Cooperative ? &Together : &Chain,
                      Chained || Cooperative ? 1U : 0U};
  const bool MayPrint = static_cast<Function *>(Work.Entry)->mayPrint();
  return Owner.polling().launch(Handle, Waits, MayPrint, [&] {
    return Owner.call(cuLaunchKernelEx, &Config, Node.Function, nullptr,
                      Node.Extra);
  });
}

Status Stream::copy(const Copy &Work) {
  CopyNode Node = toNode(Work);
  if (Work.Height == 1 && Work.Depth == 1 && !Node.To.Array && !Node.From.Array)
    return queue(cuMemcpyAsync, Work.To, Work.From, Work.Width, Handle);
  return queue(cuMemcpy3DAsync, &Node, Handle);
}

Status Stream::fill(const Fill &Work) {
  FillNode Node = toNode(Work);
  auto Set = [&](auto Row, auto Rows) {
    if (Node.Height == 1)
      return queue(Row, Node.To, Node.Value, Node.Elements, Handle);
    return queue(Rows, Node.To, Node.Pitch, Node.Value, Node.Elements,
                 Node.Height, Handle);
  };
  if (Node.ElementSize == 1)
    return Set(cuMemsetD8Async, cuMemsetD2D8Async);
  if (Node.ElementSize == 2)
    return Set(cuMemsetD16Async, cuMemsetD2D16Async);
  return Set(cuMemsetD32Async, cuMemsetD2D32Async);
}

Status Stream::apply(const ValueOperation &Work) {
  const bool IsWide = Work.Size == 8;
  if (Work.Does == ValueOperation::Write)
    return IsWide ? queue(cuStreamWriteValue64, Handle, Work.Address,
                          Work.Value, 0)
                  : queue(cuStreamWriteValue32, Handle, Work.Address,
                          Work.Value, 0);
  // The driver takes no mask, but the tests of single bits can hold one.
  uint64_t Value = Work.Value;
  if (Work.Does == ValueOperation::And)
    Value &= Work.Mask;
  if (Work.Does == ValueOperation::Nor)
    Value |= ~Work.Mask;
  return IsWide ? queue(cuStreamWaitValue64, Handle, Work.Address, Value,
                        Work.Does)
                : queue(cuStreamWaitValue32, Handle, Work.Address, Value,
                        Work.Does);
}

Status Stream::endRecording(std::unique_ptr<BackendGraph> &Recorded) {
  GraphHandle Captured = nullptr;
  HIPSHOT_TRY(Owner.call(cuStreamEndCapture, Handle, &Captured));
  auto Owned = std::make_unique<Graph>(Owner, Captured);
  size_t Count = 0;
  HIPSHOT_TRY(Owner.call(cuGraphGetNodes, Captured, nullptr, &Count));
  if (Count != 0)
    Recorded = std::move(Owned);
  return {};
}

Status createStream(Context &Owner, StreamKind Kind, int Priority,
                    std::unique_ptr<BackendStream> &Created) {
  StreamHandle Handle = nullptr;
  if (Kind != StreamKind::Null)
    HIPSHOT_TRY(
        Owner.call(cuStreamCreateWithPriority, &Handle,
                   Kind == StreamKind::NonBlocking ? CU_STREAM_NON_BLOCKING : 0,
                   Priority));
  Created = std::make_unique<Stream>(Owner, Handle);
  return {};
}

Status createEvent(Context &Owner, EventOptions Options,
                   std::unique_ptr<BackendEvent> &Created) {
  EventHandle Handle = nullptr;
  HIPSHOT_TRY(Owner.call(cuEventCreate, &Handle,
                         (Options.BlockingWait ? CU_EVENT_BLOCKING_SYNC : 0) |
                             (Options.Timing ? 0 : CU_EVENT_DISABLE_TIMING) |
                             (Options.Exportable ? CU_EVENT_INTERPROCESS : 0)));
  Created = std::make_unique<Event>(Owner, Handle);
  return {};
}

Status importEvent(Context &Owner, const SharedHandle &Shared,
                   std::unique_ptr<BackendEvent> &Opened) {
  EventHandle Handle = nullptr;
  HIPSHOT_TRY(Owner.call(cuIpcOpenEventHandle, &Handle, Shared));
  Opened = std::make_unique<Event>(Owner, Handle);
  return {};
}

} // namespace hipshot::cuda
