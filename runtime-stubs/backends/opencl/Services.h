// The host's end of abi/SpirvServices.h, and the device's record of failure.
#pragma once

#include "abi/SpirvServices.h"
#include "backends/opencl/Transfers.h"

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>

namespace hipshot::opencl {

/// Unless access is direct, the reports lie in the device's memory, and the
/// host takes them only while no kernel that may report is queued.
///
/// One for each device. Any thread may call any method.
class Services {
public:
  Services(Memory &Storage, Transfers &Access)
      : Storage(Storage), Access(Access) {}

  // These allocate on first use, and give null if that fails.
  ReportBuffer *reports();
  DeviceHeap *heap();

  size_t limit(Limit Which);
  /// Whether code that was built for this stack limit, if any, is out of date.
  bool stackDiffersFrom(std::optional<size_t> Built) {
    return Built && *Built != limit(Limit::StackSize);
  }
  /// Fails once the buffer that it sizes exists.
  Status setLimit(Limit Which, size_t Value);

  /// Prints what kernels have printed, and gives the device's failure. A
  /// failure lasts until reset.
  Status poll();
  /// Prints all that running kernels have printed so far. Access is direct.
  void printPending();
  /// As poll, where that needs no wait for the device.
  Status pollAtLaunch() { return Access.isDirect() ? poll() : failure(); }
  /// Precedes the launch of a kernel that may report. If it gives true,
  /// endReporter follows, with the launch's event if there is one.
  bool beginReporter();
  void endReporter(EventRef Launch);
  /// Keeps the first failure, and returns that.
  Status fail(Status Cause);
  /// The device is idle, and has no modules.
  void reset();

private:
  size_t &bytesFor(Limit Which);
  Status failure() { return Failed ? fail({}) : Status(); }
  /// Followed by Extra bytes.
  template <class Header> Header *create(const Header &Initial, size_t Extra);
  Fault readInPlace(ReportBuffer &Buffer);
  Status readCopy(ReportBuffer *Buffer, Fault &Reported);

  Memory &Storage;
  Transfers &Access;
  std::mutex Mutex;
  std::atomic<ReportBuffer *> Reports = nullptr;
  std::deque<EventRef> Reporters;
  size_t StartingReporters = 0;
  /// A reporter has ended since the buffer was last read.
  bool HasNews = false;
  DeviceHeap *Heap = nullptr;
  /// By Limit.
  size_t Limits[3] = {1024, size_t{64} << 20, size_t{256} << 20};
  std::atomic<bool> Failed = false;
  Status Failure;
};

} // namespace hipshot::opencl
