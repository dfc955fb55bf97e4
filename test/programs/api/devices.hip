// Errors, devices, their properties and contexts.
// LEVELS: 0
#include "expect-error.h"

#include <thread>

static void errors() {
  EXPECT(std::string(hipGetErrorName(hipErrorNotReady)) == "hipErrorNotReady");
  EXPECT(std::string(hipGetErrorString(hipSuccess)) == "no error");
  EXPECT(std::string(hipGetErrorName(hipError_t(77))) == "hipErrorUnknown");
  const char *Text = nullptr;
  HIP_OK(hipDrvGetErrorString(hipErrorOutOfMemory, &Text));
  EXPECT(std::string(Text) == "out of memory");
  EXPECT_ERROR(hipErrorInvalidValue, hipDrvGetErrorName(hipError_t(77), &Text));

  // The last error outlasts later successes, and belongs to one thread.
  EXPECT(hipSetDevice(-1) == hipErrorInvalidDevice);
  HIP_OK(hipDeviceSynchronize());
  std::thread([] { EXPECT(hipPeekAtLastError() == hipSuccess); }).join();
  EXPECT(hipPeekAtLastError() == hipErrorInvalidDevice);
  EXPECT(hipExtGetLastError() == hipErrorInvalidDevice);
  EXPECT(hipGetLastError() == hipSuccess);
}

static int attribute(hipDeviceAttribute_t Which, int Device) {
  int Value = -1;
  HIP_OK(hipDeviceGetAttribute(&Value, Which, Device));
  return Value;
}

static void properties(int Device) {
  hipDeviceProp_t P;
  HIP_OK(hipGetDeviceProperties(&P, Device));
  EXPECT(P.name[0] && P.gcnArchName[0]);
  EXPECT(P.warpSize == 32 || P.warpSize == 64);
  EXPECT(P.maxThreadsPerBlock >= 256 && P.multiProcessorCount > 0);
  EXPECT(P.maxThreadsPerMultiProcessor >= P.maxThreadsPerBlock);
  EXPECT(P.sharedMemPerBlock >= 32768 && P.clockRate > 0);
  EXPECT(attribute(hipDeviceAttributeWarpSize, Device) == P.warpSize);
  EXPECT(attribute(hipDeviceAttributeMaxGridDimY, Device) == P.maxGridSize[1]);
  EXPECT(attribute(hipDeviceAttributeMultiprocessorCount, Device) ==
         P.multiProcessorCount);
  EXPECT(attribute(hipDeviceAttributeTotalGlobalMem, Device) > 0);
  EXPECT(attribute(hipDeviceAttributeCooperativeMultiDeviceLaunch, Device) ==
         0);

  char Name[4], BusId[13];
  HIP_OK(hipDeviceGetName(Name, sizeof Name, Device));
  EXPECT(Name == std::string(P.name).substr(0, 3));
  size_t Total = 0, Free = 0;
  HIP_OK(hipDeviceTotalMem(&Total, Device));
  EXPECT(Total == P.totalGlobalMem);
  HIP_OK(hipMemGetInfo(&Free, &Total));
  EXPECT(Free > 0 && Free <= Total);
  int Major = -1, Minor = -1, Found = -1;
  HIP_OK(hipDeviceComputeCapability(&Major, &Minor, Device));
  EXPECT(Major == P.major && Minor == P.minor);
  hipUUID Uuid;
  HIP_OK(hipDeviceGetUuid(&Uuid, Device));
  EXPECT(memcmp(&Uuid, &P.uuid, sizeof Uuid) == 0);
  HIP_OK(hipDeviceGetPCIBusId(BusId, sizeof BusId, Device));
  HIP_OK(hipDeviceGetByPCIBusId(&Found, BusId));
  EXPECT(attribute(hipDeviceAttributePciBusId, Found) == P.pciBusID);
  HIP_OK(hipChooseDevice(&Found, &P));
  EXPECT(attribute(hipDeviceAttributeMultiprocessorCount, Found) >=
         P.multiProcessorCount);
  EXPECT_ERROR(hipErrorInvalidValue, hipDeviceGetPCIBusId(BusId, 12, Device));
  EXPECT_ERROR(hipErrorInvalidValue, hipDeviceGetByPCIBusId(&Found, "nowhere"));
}

static void badArguments(int Count) {
  int Value = 0;
  size_t Size = 0;
  hipDeviceProp_t P;
  EXPECT_ERROR(hipErrorInvalidValue, hipInit(1));
  EXPECT_ERROR(hipErrorInvalidValue, hipGetDeviceCount(nullptr));
  EXPECT_ERROR(hipErrorInvalidValue, hipGetDevice(nullptr));
  EXPECT_ERROR(hipErrorInvalidValue, hipDriverGetVersion(nullptr));
  EXPECT_ERROR(hipErrorInvalidDevice, hipSetDevice(Count));
  EXPECT_ERROR(hipErrorInvalidDevice, hipDeviceGet(&Value, Count));
  EXPECT_ERROR(hipErrorInvalidDevice, hipGetDeviceProperties(&P, Count));
  EXPECT_ERROR(hipErrorInvalidValue, hipGetDeviceProperties(nullptr, 0));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipDeviceGetAttribute(&Value, hipDeviceAttribute_t(5000), 0));
  unsigned Unused = 0, *Register = &Unused;
  HIP_OK(hipDeviceGetAttribute(reinterpret_cast<int *>(&Register),
                               hipDeviceAttributeHdpMemFlushCntl, 0));
  EXPECT(Register == nullptr);
  EXPECT_ERROR(hipErrorInvalidValue, hipDeviceGetLimit(&Size, hipLimit_t(3)));
  EXPECT_ERROR(hipErrorInvalidValue, hipSetDeviceFlags(hipDeviceScheduleSpin |
                                                       hipDeviceScheduleYield));
  EXPECT_ERROR(hipErrorInvalidDevice, hipDeviceCanAccessPeer(&Value, 0, Count));
  EXPECT_ERROR(hipErrorInvalidDevice, hipDeviceEnablePeerAccess(0, 0));
  EXPECT_ERROR(hipErrorInvalidValue, hipDeviceEnablePeerAccess(0, 1));
}

static void settings() {
  int Value = -1;
  HIP_OK(hipRuntimeGetVersion(&Value));
  EXPECT(Value == HIP_VERSION);
  HIP_OK(hipDeviceCanAccessPeer(&Value, 0, 0));
  EXPECT(Value == 0);
  unsigned Flags = 0;
  HIP_OK(hipSetDeviceFlags(hipDeviceScheduleYield | hipDeviceMapHost));
  HIP_OK(hipGetDeviceFlags(&Flags));
  EXPECT(Flags == hipDeviceScheduleYield);
  HIP_OK(hipDeviceSetCacheConfig(hipFuncCachePreferL1));

  size_t Stack = 0;
  HIP_OK(hipDeviceSetLimit(hipLimitStackSize, 4096));
  HIP_OK(hipDeviceGetLimit(&Stack, hipLimitStackSize));
  EXPECT(Stack >= 4096);
}

static void contexts(int Last) {
  hipCtx_t First, Second, Seen;
  int Device = -1;
  EXPECT_ERROR(hipErrorInvalidContext, hipCtxPopCurrent(&Seen));
  EXPECT_ERROR(hipErrorInvalidContext,
               hipCtxPushCurrent(strayHandle<hipCtx_t>()));
  HIP_OK(hipCtxCreate(&First, 0, 0));
  HIP_OK(hipDevicePrimaryCtxRetain(&Second, Last));
  HIP_OK(hipCtxPushCurrent(Second));
  HIP_OK(hipCtxGetDevice(&Device));
  EXPECT(Device == Last);
  HIP_OK(hipCtxPopCurrent(&Seen));
  EXPECT(Seen == Second);
  HIP_OK(hipCtxGetCurrent(&Seen));
  EXPECT(Seen == First);
  HIP_OK(hipCtxSynchronize());
  HIP_OK(hipDevicePrimaryCtxRelease(Last));
  HIP_OK(hipCtxDestroy(First));
  EXPECT_ERROR(hipErrorInvalidContext, hipCtxPopCurrent(nullptr));
}

int main() {
  int Count = 0;
  HIP_OK(hipInit(0));
  HIP_OK(hipGetDeviceCount(&Count));
  errors();
  for (int Device = Count - 1; Device >= 0; --Device) {
    HIP_OK(hipSetDevice(Device));
    properties(Device);
  }
  badArguments(Count);
  settings();
  contexts(Count - 1);
  return finish();
}
