// A kernel that the device cannot run says why, and leaves the rest of its
// module running.
// RUN: %compile -O3 %s -o %t
// RUN: %on_arc %t 2>&1 | FileCheck %s --check-prefixes=CHECK,ARC --implicit-check-not=refused
// RUN: %on_small_cpu %t 2>&1 | FileCheck %s --check-prefixes=CHECK,CPU
#include "check.h"

__global__ void halve(float *Value) { *Value *= 0.5f; }

__device__ __noinline__ float third(float Value) { return Value / 3.0 + 0.1; }
__global__ void divide(float *Value) { *Value = third(*Value); }

__global__ void count(Word *Total) { atomicAdd(Total, Word{1}); }

static void report(const char *What) {
  std::fprintf(stderr, "%s: %s\n", What, hipGetErrorName(hipGetLastError()));
}

int main() {
  DeviceArray<float> Value(std::vector{8.0f});
  DeviceArray<Word> Total(1);
  // CHECK: hipshot: divide(float*) uses double, which Stand-in lacks
  // CHECK: divide: hipErrorNotSupported
  divide<<<1, 1>>>(Value.get());
  report("divide");

  // A CPU's driver is first given all the other kernels at once.
  // CPU: refused a module with 64-bit atomics
  // CHECK: halve: hipSuccess
  halve<<<1, 1>>>(Value.get());
  report("halve");

  // ARC: count: hipSuccess
  // CPU: hipshot: {{.*}} could not build the kernel count(unsigned long long*)
  // CPU: count: hipErrorInvalidImage
  count<<<1, 4>>>(Total.get());
  report("count");

  halve<<<1, 1>>>(Value.get());
  EXPECT(Value.read()[0] == 2);
  // CHECK: PASS
  return finish();
}
