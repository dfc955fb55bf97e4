#include "backends/opencl/Stream.h"

#include "backends/opencl/Function.h"
#include "check/StreamOrder.h"

#include <atomic>
#include <thread>

namespace hipshot::opencl {

Status Event::query() { return Owner.outcome(executionStatus(Marker.get())); }

Status Event::synchronize() { return Owner.outcome(waitFor(Marker.get())); }

static Status readEndTime(const EventRef &Command, cl_ulong &Nanoseconds) {
  return check(
      api(Command.get())
          .clGetEventProfilingInfo(Command.get(), CL_PROFILING_COMMAND_END,
                                   sizeof Nanoseconds, &Nanoseconds, nullptr),
      "read an event's time");
}

Status Event::millisecondsSince(BackendEvent &Start, float &Result) {
  cl_ulong From = 0, To = 0;
  HIPSHOT_TRY(readEndTime(static_cast<Event &>(Start).Marker.get(), From));
  HIPSHOT_TRY(readEndTime(Marker.get(), To));
  Result = static_cast<float>(static_cast<int64_t>(To - From) * 1e-6);
  return {};
}

Status Stream::submit(const char *Action, auto Enqueue) {
  cl_event Done = nullptr;
  cl_int Code = Enqueue(&Done);
  if (Done)
    Last.set(EventRef(Done));
  if (!IsNoted.exchange(true))
    Owner.noteBusy(*this);
  if (Code == CL_SUCCESS)
    Code = api(Queue.get()).clFlush(Queue.get());
  return check(Code, Action);
}

bool Stream::retireIfIdle() {
  // Cleared first, so that a command submitted meanwhile is seen or noted.
  IsNoted = false;
  if (executionStatus(Last.get()) == CL_COMPLETE)
    return true;
  IsNoted = true;
  return false;
}

Status Stream::dispatch(const Dispatch &Work) {
  HIPSHOT_TRY(Owner.Support.pollAtLaunch());
  HIPSHOT_TRY(Owner.Storage->checkReach(Work));
  auto Enqueue = [&](cl_event *Done) {
    return static_cast<Function *>(Work.Entry)
        ->enqueue(Queue.get(), Work, Done);
  };
  if (!Work.Attributes.Cooperative) [[likely]]
    return submit("launch a kernel", Enqueue);
  auto &[Mutex, Previous] = Owner.Cooperative;
  std::lock_guard Lock(Mutex);
  if (executionStatus(Previous) > CL_COMPLETE)
    HIPSHOT_TRY(waitOn(Previous));
  HIPSHOT_TRY(submit("launch a kernel", Enqueue));
  Previous = Last.get();
  return {};
}

Status Stream::transfer(const char *Action, const auto &Work) {
  if (checker::isOn()) [[unlikely]]
    HIPSHOT_TRY(checker::precede(*this, Work));
  if (executionStatus(Last.get()) == CL_COMPLETE && Owner.Storage->tryNow(Work))
    return {};
  return submit(Action, [&](cl_event *Done) {
    return Owner.Storage->enqueue(Queue.get(), Work, Done);
  });
}

Status Stream::copy(const Copy &Work) { return transfer("copy memory", Work); }

Status Stream::fill(const Fill &Work) { return transfer("fill memory", Work); }

Status Stream::call(const HostCall &Work) {
  if (checker::isOn()) [[unlikely]]
    checker::precede(Work);
  cl_int Code = CL_SUCCESS;
  EventRef Returned(api(Owner.Id).clCreateUserEvent(Owner.Context, &Code));
  HIPSHOT_TRY(check(Code, "queue a host function"));
  EventRef After = Last.get();
  HIPSHOT_TRY(waitOn(Returned));
  if (!Calls)
    Calls.emplace(Owner.Support);
  Calls->add({std::move(After), Work, std::move(Returned)});
  return {};
}

static bool isSatisfied(const ValueOperation &Work, uint64_t Word) {
  switch (Work.Does) {
  case ValueOperation::AtLeast:
    return (Word & Work.Mask) >= Work.Value;
  case ValueOperation::Equal:
    return (Word & Work.Mask) == Work.Value;
  case ValueOperation::And:
    return (Word & Work.Mask & Work.Value) != 0;
  default:
    return (~(Word | Work.Value) & Work.Mask & Work.allBits()) != 0;
  }
}

template <class Integer> static void applyOnHost(void *Queued) {
  const std::unique_ptr<ValueOperation> Work(
      static_cast<ValueOperation *>(Queued));
  std::atomic_ref Word(*static_cast<Integer *>(Work->Address));
  if (Work->Does == ValueOperation::Write)
    return Word.store(Work->Value);
  while (!isSatisfied(*Work, Word.load()))
    std::this_thread::sleep_for(std::chrono::microseconds(50));
}

Status Stream::apply(const ValueOperation &Work) {
  auto *Queued = new ValueOperation(Work);
  Status Result = call(
      {Work.Size == 8 ? applyOnHost<uint64_t> : applyOnHost<uint32_t>, Queued});
  if (!Result.ok())
    delete Queued;
  return Result;
}

Status Stream::record(BackendEvent &Recorded) {
  HIPSHOT_TRY(submit("record an event", [&](cl_event *Done) {
    return api(Queue.get())
        .clEnqueueMarkerWithWaitList(Queue.get(), 0, nullptr, Done);
  }));
  static_cast<Event &>(Recorded).Marker.set(Last.get());
  return {};
}

Status Stream::waitOn(const EventRef &Other) {
  cl_event Awaited = Other.get();
  return submit("wait for an event", [&](cl_event *Done) {
    return api(Queue.get())
        .clEnqueueMarkerWithWaitList(Queue.get(), 1, &Awaited, Done);
  });
}

Status Stream::wait(BackendEvent &Awaited) {
  EventRef Marker = static_cast<Event &>(Awaited).Marker.get();
  return executionStatus(Marker) <= CL_COMPLETE ? Status() : waitOn(Marker);
}

Status Stream::query() { return Owner.outcome(executionStatus(Last.get())); }

Status Stream::synchronize() { return Owner.outcome(waitFor(Last.get())); }

} // namespace hipshot::opencl
