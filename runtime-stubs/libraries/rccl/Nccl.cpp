#include "libraries/rccl/Nccl.h"

#include "libraries/common/Platform.h"

#include <mutex>
#include <unordered_map>

namespace hipshot::libraries::collective {

#define SAME(Name, Number)                                                     \
  static_assert(nccl##Name == (Number), "NCCL has another number");
#include "libraries/rccl/Enumerators.def"
#undef SAME

void *findFunction(const char *Symbol) {
  const bool IsAmd = platform() == Platform::Amd;
  if (!IsAmd && platform() != Platform::Nvidia) {
    sayOnce("RCCL needs an AMD or NVIDIA GPU; on other devices use MPI");
    return nullptr;
  }
  static const VendorLibrary Library(IsAmd ? "rccl" : "nccl", {IsAmd ? 1 : 2},
                                     IsAmd ? "" : "NCCL 2");
  return Library.require(Symbol);
}

ncclResult_t unsupported(const char *Symbol) {
  sayUnsupported(Symbol);
  return ncclInvalidUsage;
}

static std::mutex &DevicesMutex = *new std::mutex;
static auto &Devices = *new std::unordered_map<ncclComm_t, int>;

void rememberDevice(ncclComm_t Members, int Device) {
  std::lock_guard Lock(DevicesMutex);
  Devices[Members] = Device;
}

void forgetDevice(ncclComm_t Members) {
  std::lock_guard Lock(DevicesMutex);
  Devices.erase(Members);
}

ncclResult_t findDevice(ncclComm_t Members, int &Device) {
  std::lock_guard Lock(DevicesMutex);
  const auto Found = Devices.find(Members);
  if (Found == Devices.end())
    return ncclInvalidArgument;
  Device = Found->second;
  return ncclSuccess;
}

DeviceVisit::DeviceVisit(int Device)
    : Arrived(hipGetDevice(&Own) == hipSuccess &&
              hipSetDevice(Device) == hipSuccess) {}

DeviceVisit::~DeviceVisit() {
  if (Arrived)
    (void)hipSetDevice(Own);
}

} // namespace hipshot::libraries::collective
