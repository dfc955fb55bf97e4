// Devices, streams and events of the test double.
#include "Fake.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <utility>

using namespace fake;

// The backend's table gives each function the parameters that HIP declares.
#define AMD_FUNCTION(Name, ...)                                                \
  static_assert(sizeof(static_cast<hipError_t (*)(__VA_ARGS__)>(hip##Name)));
#include "backends/hip/Symbols.def"

static constexpr int DeviceCount = 2;
static int Current = 0;
static hipError_t LastError = hipSuccess;
static std::set<hipStream_t> Streams;
static size_t StackSize = 1024;

static struct Lifetime {
  ~Lifetime() { record("shut down"); }
} UntilExit;

hipError_t fake::record(const char *Format, ...) {
  std::va_list Arguments;
  va_start(Arguments, Format);
  std::printf("fake[%d]: ", Current);
  std::vprintf(Format, Arguments);
  std::puts("");
  va_end(Arguments);
  return hipSuccess;
}

hipError_t fake::fail(hipError_t Code) { return LastError = Code; }

int fake::numberOf(hipStream_t Stream) {
  if (Stream && !Streams.contains(Stream)) {
    std::fputs("fake: followed a stale stream\n", stderr);
    std::abort();
  }
  return Stream ? Stream->Number : 0;
}

template <class T> static hipError_t answer(T *Result, T Value) {
  *Result = Value;
  return hipSuccess;
}

hipError_t hipGetLastError() { return std::exchange(LastError, hipSuccess); }
hipError_t hipRuntimeGetVersion(int *Version) {
  return answer(Version, 70000000);
}
hipError_t hipGetDeviceCount(int *Count) { return answer(Count, DeviceCount); }
hipError_t hipGetDevice(int *Device) { return answer(Device, Current); }

hipError_t hipSetDevice(int Device) {
  return Device < DeviceCount ? answer(&Current, Device)
                              : fail(hipErrorInvalidDevice);
}

hipError_t hipGetDevicePropertiesR0600(hipDeviceProp_t *P, int Device) {
  *P = {};
  std::snprintf(P->name, sizeof P->name, "Test double %d", Device);
  strcpy(P->gcnArchName, "gfx950:sramecc+:xnack-");
  P->cooperativeLaunch = 1;
  P->major = 9, P->minor = 5, P->pciBusID = Device;
  P->warpSize = 64, P->multiProcessorCount = 256, P->clockRate = 2000000;
  P->maxThreadsPerBlock = 1024, P->maxThreadsPerMultiProcessor = 2048;
  P->maxThreadsDim[0] = P->maxThreadsDim[1] = P->maxThreadsDim[2] = 1024;
  P->maxGridSize[0] = INT32_MAX, P->maxGridSize[1] = P->maxGridSize[2] = 65536;
  P->totalGlobalMem = size_t{1} << 32;
  P->sharedMemPerBlock = P->maxSharedMemoryPerMultiProcessor = 160 << 10;
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *Value, hipDeviceAttribute_t Which, int) {
  if (Which == hipDeviceAttributeCanUseStreamWaitValue ||
      Which == hipDeviceAttributeVirtualMemoryManagementSupported)
    return answer(Value, 1);
  return Which == hipDeviceAttributeWallClockRate ? answer(Value, 100000)
                                                  : fail(hipErrorInvalidValue);
}

hipError_t hipDeviceGetStreamPriorityRange(int *Least, int *Greatest) {
  *Least = 1;
  return answer(Greatest, -1);
}

hipError_t hipDeviceGetLimit(size_t *Value, hipLimit_t Which) {
  return Which == hipLimitStackSize ? answer(Value, StackSize)
                                    : fail(hipErrorUnsupportedLimit);
}

hipError_t hipDeviceSetLimit(hipLimit_t Which, size_t Value) {
  return Which == hipLimitStackSize ? answer(&StackSize, Value)
                                    : fail(hipErrorUnsupportedLimit);
}

hipError_t hipDeviceCanAccessPeer(int *Can, int Device, int Peer) {
  return answer(Can, int(Device != Peer));
}
hipError_t hipDeviceEnablePeerAccess(int Peer, unsigned) {
  return record("enable peer %d", Peer);
}
hipError_t hipDeviceDisablePeerAccess(int Peer) {
  return record("disable peer %d", Peer);
}

hipError_t hipExtGetLinkTypeAndHopCount(int, int, uint32_t *Type,
                                        uint32_t *Hops) {
  *Type = 4;
  return answer(Hops, 1U);
}

hipError_t hipDeviceSynchronize() {
  return std::getenv("FAKE_AMD_FAULT") ? fail(hipErrorIllegalAddress)
                                       : record("synchronize device");
}

hipError_t hipDeviceReset() { return record("reset"); }

hipError_t hipStreamCreateWithPriority(hipStream_t *Stream, unsigned Flags,
                                       int Priority) {
  static int Created = 0;
  Streams.insert(*Stream = new ihipStream_t{++Created});
  return record("create stream %d flags %u priority %d", Created, Flags,
                Priority);
}

hipError_t hipExtStreamCreateWithCUMask(hipStream_t *Stream, uint32_t Words,
                                        const uint32_t *Mask) {
  record("mask of %u words from %x", Words, Mask[0]);
  return hipStreamCreateWithPriority(Stream, 0, 0);
}

#define VALUES(Bits)                                                           \
  hipError_t hipStreamWaitValue##Bits(hipStream_t Stream, void *,              \
                                      uint##Bits##_t Value, unsigned Flags,    \
                                      uint##Bits##_t Mask) {                   \
    return record("wait for " #Bits                                            \
                  " bits, test %u of %zx under %zx, on stream %d",             \
                  Flags, size_t{Value}, size_t{Mask}, numberOf(Stream));       \
  }                                                                            \
  hipError_t hipStreamWriteValue##Bits(hipStream_t Stream, void *,             \
                                       uint##Bits##_t Value, unsigned) {       \
    return record("write " #Bits " bits, %zx, on stream %d", size_t{Value},    \
                  numberOf(Stream));                                           \
  }
VALUES(32)
VALUES(64)

hipError_t hipStreamDestroy(hipStream_t Stream) {
  record("destroy stream %d", numberOf(Stream));
  Streams.erase(Stream);
  delete Stream;
  return hipSuccess;
}

hipError_t hipStreamGetFlags(hipStream_t Stream, unsigned *Flags) {
  return numberOf(Stream) ? answer(Flags, 0u) : fail(hipErrorInvalidValue);
}

int hipGetStreamDeviceId(hipStream_t Stream) {
  return !Stream || Streams.contains(Stream) ? Current : -1;
}

hipError_t hipStreamQuery(hipStream_t Stream) {
  numberOf(Stream);
  return hipSuccess;
}

hipError_t hipStreamSynchronize(hipStream_t Stream) {
  return record("synchronize stream %d", numberOf(Stream));
}

hipError_t hipStreamWaitEvent(hipStream_t Stream, hipEvent_t Event, unsigned) {
  return record("wait for event %d on stream %d", Event->Number,
                numberOf(Stream));
}

hipError_t hipLaunchHostFunc(hipStream_t Stream, hipHostFn_t Function,
                             void *Data) {
  record("host call on stream %d", numberOf(Stream));
  Function(Data);
  return hipSuccess;
}

hipError_t hipEventCreateWithFlags(hipEvent_t *Event, unsigned Flags) {
  static int Created = 0;
  *Event = new ihipEvent_t{++Created};
  return record("create event %d flags %u", Created, Flags);
}

hipError_t hipEventDestroy(hipEvent_t Event) {
  record("destroy event %d", Event->Number);
  delete Event;
  return hipSuccess;
}

hipError_t hipEventRecord(hipEvent_t Event, hipStream_t Stream) {
  return record("record event %d on stream %d", Event->Number,
                numberOf(Stream));
}

hipError_t hipEventQuery(hipEvent_t) { return hipSuccess; }
hipError_t hipEventSynchronize(hipEvent_t Event) {
  return record("synchronize event %d", Event->Number);
}

hipError_t hipEventElapsedTime(float *Result, hipEvent_t Start,
                               hipEvent_t Stop) {
  return answer(Result, float(Stop->Number - Start->Number));
}
