// Calling the library that serves RCCL's functions: ROCm's own on AMD, and NCCL
// on NVIDIA. Thread-safe.
#pragma once

#include "libraries/common/Platform.h"

// Unlike the other libraries' headers, this one does not export its functions.
#pragma GCC visibility push(default)
#include <rccl/rccl.h>
#pragma GCC visibility pop

#include <functional>

namespace hipshot::libraries::collective {

/// Gives null, and says why, if the device's library lacks it.
void *findFunction(const char *Symbol);

template <class... Types>
ncclResult_t forward(const char *Symbol, Types... Arguments) {
  return callOr(ncclInvalidUsage, findFunction(Symbol), Arguments...);
}

/// Says that only AMD has it.
ncclResult_t unsupported(const char *Symbol);

// The rest is for NVIDIA.

/// NCCL numbers the devices as the driver does, which HIP_VISIBLE_DEVICES does
/// not affect. So each communicator's device is kept here.
void rememberDevice(ncclComm_t Members, int Device);
void forgetDevice(ncclComm_t Members);
ncclResult_t findDevice(ncclComm_t Members, int &Device);

/// Makes a device the thread's while it lives.
class DeviceVisit {
public:
  explicit DeviceVisit(int Device);
  DeviceVisit(const DeviceVisit &) = delete;
  ~DeviceVisit();

  explicit operator bool() const { return Arrived; }

private:
  int Own = 0;
  bool Arrived = false;
};

/// Calls Queue with the driver's stream. Within a group NCCL queues nothing
/// until the end, so the command of Stream lasts until then.
ncclResult_t queue(const char *Symbol, ncclComm_t Members, hipStream_t Stream,
                   const std::function<ncclResult_t(void *)> &Queue);

/// Calls Body within a group, whose command has that name.
ncclResult_t inGroup(const char *Symbol,
                     const std::function<ncclResult_t()> &Body);
/// Within a group, has Sequel called once the outermost one has succeeded.
void afterGroup(std::function<void()> Sequel);

} // namespace hipshot::libraries::collective
