// Runs lambdas on the device, and lets them check values there.
#pragma once

#include "../cases/check.h"

/// Like EXPECT, in a lambda given to checkOnDevice.
#define CHECK(...)                                                             \
  ((__VA_ARGS__) ? void() : void(atomicMin(&FirstFailure, __LINE__)))

static __device__ int FirstFailure = INT_MAX;

template <class Body> __global__ void runBody(Body Run) { Run(); }

template <class Body> void checkOnDevice(dim3 Grid, dim3 Block, Body Run) {
  runBody<<<Grid, Block>>>(Run);
  int Line = 0, None = INT_MAX;
  HIP_OK(hipMemcpyFromSymbol(&Line, HIP_SYMBOL(FirstFailure), sizeof Line));
  HIP_OK(hipMemcpyToSymbol(HIP_SYMBOL(FirstFailure), &None, sizeof None));
  HIP_OK(hipGetLastError());
  expectTrue(Line == None, "a check on the device", Line);
}

template <class In, class Out, class Body>
__global__ void mapBody(const In *Inputs, size_t Count, Out *Outputs,
                        Body Map) {
  size_t Index = blockIdx.x * blockDim.x + threadIdx.x;
  if (Index < Count)
    Outputs[Index] = Map(Inputs[Index]);
}

/// Applies Map to each input, a thread for each.
template <class Out, class In, class Body>
std::vector<Out> mapOnDevice(const std::vector<In> &Inputs, Body Map) {
  DeviceArray<In> Source(Inputs);
  DeviceArray<Out> Results(Inputs.size());
  mapBody<<<(Inputs.size() + 63) / 64, 64>>>(Source.get(), Inputs.size(),
                                             Results.get(), Map);
  return Results.read();
}

/// Hides a value from the optimiser, so that the device does the work.
template <class Type> __device__ Type opaque(Type Value) {
  volatile Type Copy = Value;
  return Copy;
}

inline bool isAmdDevice() {
  hipDeviceProp_t Device;
  HIP_OK(hipGetDeviceProperties(&Device, 0));
  return strncmp(Device.gcnArchName, "gfx", 3) == 0;
}
