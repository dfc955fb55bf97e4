#pragma once

#include "backends/opencl/CheckedMemory.h"
#include "backends/opencl/HostMappings.h"
#include "backends/opencl/Services.h"
#include "contract/Backend.h"

#include <unordered_set>

namespace hipshot::opencl {

class Stream;

/// What Hipshot needs and this device does not have, or null.
const char *findMissingFeature(cl_device_id Id);

/// Whether kernels built with -fhipshot-check can run on it. They need the
/// process's memory, and a block's threads to run one after another.
bool runsChecks(cl_device_id Id);

class Device final : public BackendDevice {
public:
  Device(cl_context Context, cl_device_id Id);

  int rankImage(std::string_view) override { return 1; }
  std::string extractFacts(std::string_view Image) override;
  Status loadModule(std::string_view Image, const ImageFacts &Facts,
                    std::unique_ptr<BackendModule> &Result) override;

  Status allocate(MemoryKind Kind, size_t Size, unsigned Flags,
                  void *&Result) override;
  Status registerHost(void *Host, size_t Size, void *&Mapped) override;
  Status release(MemoryKind Kind, void *Base) override;
  Status memoryUse(size_t &Free, size_t &Total) override;
  BackendVirtualMemory *virtualMemory() override { return &Mappings; }

  Status createStream(StreamKind Kind, int Priority,
                      std::unique_ptr<BackendStream> &Result) override;
  Status createEvent(EventOptions Options,
                     std::unique_ptr<BackendEvent> &Result) override;
  Status getLimit(Limit Which, size_t &Value) override {
    Value = Support.limit(Which);
    return {};
  }
  Status setLimit(Limit Which, size_t Value) override {
    return Support.setLimit(Which, Value);
  }
  Status synchronize() override;
  Status reset() override;

  /// The result of a command that is at this stage (executionStatus).
  Status outcome(cl_int Stage);
  /// Makes outcome notice if Command fails, whichever command it is asked of.
  void watch(EventRef Command);
  void noteBusy(Stream &Used);
  void forget(Stream &Destroyed);

  /// As on gfx950, so that programs which size tiles by it stay sensible.
  static constexpr size_t MostSharedBytes = size_t{160} << 10;

  const cl_context Context;
  const cl_device_id Id;
  const std::unique_ptr<Memory> Storage;
  Transfers Access;
  Services Support;
  /// Cooperative launches run in turn: each needs every thread of the driver's,
  /// and those of one module share their barrier's counter.
  struct {
    std::mutex Mutex;
    EventRef Last;
  } Cooperative;

private:
  cl_int findFailedCommand();
  Status describeFailedCommand(cl_int Code) const;
  size_t sizeOf(void *Base);

  CheckedMemory WithMargins{*Storage};
  HostMappings Mappings;
  std::atomic<size_t> BytesInUse = 0;
  std::mutex Mutex;
  /// The streams that may have work, so that idle ones cost a wait nothing.
  std::unordered_set<Stream *> Busy;
  std::vector<EventRef> Watched;
  std::atomic<bool> IsWatching = false;
};

} // namespace hipshot::opencl
