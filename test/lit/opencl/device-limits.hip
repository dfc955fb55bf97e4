// Large arguments, large allocations and alignment, on devices that hold to the
// limits which they state.
// RUN: %compile -O3 %s -o %t
// RUN: %on_arc %t more 2>&1 | FileCheck %s --implicit-check-not=refused
// RUN: %on_arc %asan %t 2>&1 | FileCheck %s --implicit-check-not=refused
// RUN: %on_mesa %t 2>&1 | FileCheck %s --implicit-check-not=refused
// RUN: not %on_small_cpu %t more 2>&1 | FileCheck %s --check-prefix=HUGE
// CHECK: PASS
// HUGE: hipshot: Stand-in allocates at most 4294963200 bytes at once
// HUGE: gave hipErrorOutOfMemory
#include "check.h"

#include <algorithm>

constexpr unsigned Count = 8000, Launches = 20;

struct Payload {
  unsigned Values[Count];
};

__device__ unsigned Bias = 3;
__device__ unsigned *AddressOfBias = &Bias;

__global__ void unpack(Payload Data, unsigned *Out, size_t Offset) {
  for (unsigned Index = threadIdx.x; Index < Count; Index += blockDim.x)
    Out[Offset + Index] = Data.Values[Index] + *AddressOfBias;
}

/// Each launch is queued with its own block.
static void checkLaunches(size_t Offset) {
  Values Want = sampleValues(Count * Launches, 1), Got(Want.size());
  unsigned *Out = nullptr;
  HIP_OK(hipMalloc(&Out, (Offset + Want.size()) * sizeof *Out));
  for (unsigned Launch = 0; Launch < Launches; ++Launch) {
    Payload Data;
    std::transform(&Want[Launch * Count], &Want[Launch * Count] + Count,
                   Data.Values, [](unsigned Value) { return Value - 3; });
    unpack<<<1, 8>>>(Data, Out, Offset + Launch * Count);
  }
  HIP_OK(hipGetLastError());
  HIP_OK(hipMemcpy(Got.data(), Out + Offset, Got.size() * sizeof *Out,
                   hipMemcpyDeviceToHost));
  expectEqual("payloads", Got, Want);
  HIP_OK(hipFree(Out));
}

static void checkAlignment(size_t Bytes) {
  void *OnDevice = nullptr, *Pinned = nullptr;
  HIP_OK(hipMalloc(&OnDevice, Bytes));
  HIP_OK(hipHostMalloc(&Pinned, Bytes));
  EXPECT(uintptr_t(OnDevice) % 256 == 0 && uintptr_t(Pinned) % 256 == 0);
  HIP_OK(hipMemset(OnDevice, 7, Bytes));
  HIP_OK(hipMemcpy(Pinned, OnDevice, Bytes, hipMemcpyDeviceToHost));
  EXPECT(static_cast<char *>(Pinned)[Bytes - 1] == 7);
  HIP_OK(hipFree(OnDevice));
  HIP_OK(hipHostFree(Pinned));
}

template <bool Shuffles> __global__ void tile(unsigned *Out, unsigned Last) {
  extern __shared__ unsigned Words[];
  Words[Last] = 7;
  *Out = Shuffles ? __shfl(Words[Last], 0) : Words[Last];
}

/// A kernel has all the local memory that its warp operations leave.
static void checkSharedMemory() {
  hipDeviceProp_t Device;
  HIP_OK(hipGetDeviceProperties(&Device, 0));
  constexpr size_t All = 64 << 10;
  const size_t Promised = Device.sharedMemPerBlock;
  DeviceArray<unsigned> Out(2);
  tile<false><<<1, 1, All>>>(Out.get(), All / 4 - 1);
  tile<true><<<1, 1, Promised>>>(Out.get() + 1, Promised / 4 - 1);
  expectEqual("tiles", Out.read(), Values{7, 7});
  tile<true><<<1, 1, All>>>(Out.get(), 0);
  EXPECT(hipGetLastError() == hipErrorInvalidValue);
}

int main(int ArgumentCount, char **) {
  if (ArgumentCount > 1) {
    checkLaunches((size_t{5} << 30) / sizeof(unsigned));
    checkSharedMemory();
  }
  checkLaunches(0);
  for (size_t Bytes : {1, 4000, 4096})
    checkAlignment(Bytes);
  return finish();
}
