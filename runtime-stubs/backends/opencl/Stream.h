#pragma once

#include "backends/opencl/Device.h"
#include "backends/opencl/HostCalls.h"

#include <optional>

namespace hipshot::opencl {

/// An event that one thread may replace while others read it.
class EventSlot {
public:
  EventRef get() {
    std::lock_guard Lock(Mutex);
    return Value;
  }
  void set(EventRef Next) {
    std::lock_guard Lock(Mutex);
    std::swap(Value, Next);
  }

private:
  std::mutex Mutex;
  EventRef Value;
};

class Event final : public BackendEvent {
public:
  explicit Event(Device &Owner) : Owner(Owner) {}

  Status query() override;
  Status synchronize() override;
  Status millisecondsSince(BackendEvent &Start, float &Result) override;

  EventSlot Marker;

private:
  Device &Owner;
};

class Stream final : public BackendStream {
public:
  Stream(Device &Owner, CommandQueueRef Queue)
      : Owner(Owner), Queue(std::move(Queue)) {}
  ~Stream() override { Owner.forget(*this); }

  Status dispatch(const Dispatch &Work) override;
  Status copy(const Copy &Work) override;
  Status fill(const Fill &Work) override;
  Status call(const HostCall &Work) override;
  Status apply(const ValueOperation &Work) override;
  Status record(BackendEvent &Recorded) override;
  Status wait(BackendEvent &Awaited) override;
  Status query() override;
  Status synchronize() override;

  EventRef lastCommand() { return Last.get(); }
  /// True if all work is done. The next command then calls Device::noteBusy.
  bool retireIfIdle();

private:
  /// Enqueue(cl_event *) enqueues a command, which is then started.
  Status submit(const char *Action, auto Enqueue);
  Status transfer(const char *Action, const auto &Work);
  Status waitOn(const EventRef &Other);

  Device &Owner;
  const CommandQueueRef Queue;
  EventSlot Last;
  std::atomic<bool> IsNoted = false;
  std::optional<HostCalls> Calls;
};

} // namespace hipshot::opencl
