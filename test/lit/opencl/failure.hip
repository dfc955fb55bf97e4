// A kernel that fails gives a message and an error that lasts until a reset.
// RUN: %compile -O3 %s -o %t
// RUN: %on_pocl %t 2>&1 | FileCheck %s
// RUN: %on_pocl %asan %t 2>&1 | FileCheck %s
// RUN: %on_intel %t 2>&1 | FileCheck %s
#include "check.h"

#include <cassert>

__global__ void verify(unsigned *out, unsigned bad) {
  // CHECK: failure.hip:[[#@LINE+1]]: {{.*}}verify{{.*}} assertion `threadIdx.x != bad' failed.
  assert(threadIdx.x != bad);
  __syncthreads();
  out[threadIdx.x] = 1;
}
// CHECK-NEXT: hipshot: an assertion failed in a kernel

// CHECK: hipshot: a kernel trapped
__global__ void giveUp() { abort(); }

// CHECK: PASS
int main() {
  unsigned *out;
  HIP_OK(hipMalloc(&out, 64 * sizeof *out));
  verify<<<1, 64>>>(out, 5);
  EXPECT(hipDeviceSynchronize() == hipErrorAssert);
  EXPECT(hipDeviceSynchronize() == hipErrorAssert);
  HIP_OK(hipDeviceReset());

  giveUp<<<2, 2>>>();
  EXPECT(hipDeviceSynchronize() == hipErrorLaunchFailure);
  HIP_OK(hipDeviceReset());
  (void)hipGetLastError();

  DeviceArray<unsigned> ones(64);
  verify<<<1, 64>>>(ones.get(), 64);
  expectEqual("after the reset", ones.read(), Values(64, 1));
  return finish();
}
