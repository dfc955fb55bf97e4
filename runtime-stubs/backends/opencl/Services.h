// The host's end of abi/SpirvServices.h, and the device's record of failure.
#pragma once

#include "abi/SpirvServices.h"
#include "backends/opencl/Memory.h"

#include <atomic>
#include <mutex>
#include <optional>

namespace hipshot::opencl {

/// One for each device. Any thread may call any method.
class Services {
public:
  explicit Services(Memory &Storage) : Storage(Storage) {}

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
  /// Keeps the first failure, and returns that.
  Status fail(Status Cause);
  /// The device is idle, and has no modules.
  void reset();

private:
  size_t &bytesFor(Limit Which);
  void printMessages(ReportBuffer &Buffer);

  Memory &Storage;
  std::mutex Mutex;
  std::atomic<ReportBuffer *> Reports = nullptr;
  DeviceHeap *Heap = nullptr;
  /// By Limit.
  size_t Limits[3] = {1024, size_t{64} << 20, size_t{256} << 20};
  std::atomic<bool> Failed = false;
  Status Failure;
};

} // namespace hipshot::opencl
