// How the driver's failures reach a program.
// RUN: hipshot -O2 --offload-arch=sm_90 %s -o %t
// RUN: %with_double %t 2>&1 | FileCheck %s
// RUN: %with_double %asan %t 2>&1 | FileCheck %s

// RUN: %with_double HIPSHOT_BACKEND=cuda FAKE_CUDA_FAIL=cuInit:803 %t 2>&1 | FileCheck %s --check-prefix=START
// START: NVIDIA's driver did not start (error 803); check that nvidia-smi lists a GPU
// START: hipErrorNoDevice

// RUN: %with_double FAKE_CUDA_FAIL=cuModuleLoadData:300 %t 2>&1 | FileCheck %s --check-prefix=IMAGE
// IMAGE: update the driver, or rebuild with the ptxas that matches it
// IMAGE: hipErrorInvalidImage

// RUN: hipshot -O2 --offload-arch=sm_80 %s -o %t.older
// RUN: %with_double %t.older 2>&1 | FileCheck %s --check-prefix=OLDER
// OLDER-NOT: load cubin
// OLDER: hipErrorNoBinaryForGpu
#include "Inputs/show.h"

extern "C" __global__ void first() {}
extern "C" __global__ void second() {}

static void failOnce(const char *Request) {
  setenv("FAKE_CUDA_FAIL", (std::string(Request) + ":1").c_str(), 1);
}

int main() {
  unbuffer();
  first<<<1, 1>>>();
  hipError_t Started = hipGetLastError();
  show(Started);
  // CHECK: hipSuccess
  if (Started != hipSuccess)
    return 0;

  void *Memory;
  show(hipMalloc(&Memory, size_t{1} << 33));
  // CHECK: hipErrorOutOfMemory
  (void)hipGetLastError();

  // A kernel's first launch is never held, so its failure is its own.
  failOnce("cuLaunchKernelEx:2");
  second<<<1, 1>>>();
  show(hipGetLastError());
  // CHECK:      free device memory, or use less stack in kernels
  // CHECK-NEXT: hipErrorOutOfMemory
  second<<<1, 1>>>();
  show(hipDeviceSynchronize());
  // CHECK: launch second
  // CHECK: hipSuccess

  // HIP has one error for NVIDIA's several hardware faults.
  first<<<1, 1>>>();
  failOnce("cuStreamSynchronize:716");
  show(hipDeviceSynchronize());
  // CHECK: {{^}}hipErrorLaunchFailure

  first<<<1, 1>>>();
  failOnce("cuStreamSynchronize:700");
  show(hipDeviceSynchronize());
  show(hipMalloc(&Memory, 1));
  // CHECK: {{^}}hipErrorIllegalAddress
  // CHECK: {{^}}hipErrorIllegalAddress
  hipDeviceReset();
  first<<<1, 1>>>();
  show(hipDeviceSynchronize());
  // CHECK: launch first
  // CHECK: hipSuccess
}
