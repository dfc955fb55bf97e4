// An indirect call that nests past its limit fails and says so.
// RUN: hipshot --offload-arch=spirv64 -O2 %s -o %t
// RUN: env HIPSHOT_BACKEND=opencl %t 2>&1 | FileCheck %s
#include <hip/hip_runtime.h>

#include <cstdio>

__device__ int depth(int N);
__device__ int (*Next)(int) = depth;
// CHECK: 15 deep: hipSuccess, 15
// CHECK: nesting.hip:[[#@LINE+1]]{{.*}}this indirect call nests at most 16 deep
__device__ int depth(int N) { return N == 1 ? 1 : Next(N - 1) + 1; }
// CHECK: 17 deep: hipErrorAssert

__global__ void descend(int *Out, int N) { *Out = Next(N); }

int main() {
  int *Out;
  (void)hipHostMalloc(&Out, sizeof *Out);
  for (int N : {15, 17}) {
    descend<<<1, 1>>>(Out, N);
    hipError_t Status = hipDeviceSynchronize();
    std::fprintf(stderr, "%d deep: %s, %d\n", N, hipGetErrorName(Status), *Out);
  }
}
