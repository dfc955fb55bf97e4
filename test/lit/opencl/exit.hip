// A program may exit while the driver is still compiling its first kernels.
// RUN: rm -rf %t.cache && %compile -O3 %s -o %t
// RUN: env POCL_CACHE_DIR=%t.cache %on_pocl %t | FileCheck %s
#include <hip/hip_runtime.h>

#include <unistd.h>

template <int N> __global__ void say() { printf("kernel %d\n", N); }

// CHECK: kernel 1
// CHECK: kernel 2
// CHECK: kernel 3
int main() {
  say<1><<<1, 1>>>();
  (void)hipDeviceSynchronize();
  say<2><<<1, 1>>>();
  say<3><<<1, 1>>>();
  usleep(20000);
}
