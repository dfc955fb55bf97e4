// Recursion past the stack's size fails and says so, and a larger limit cures
// that, even after a launch. With a warp operation the depth is fixed.
// RUN: hipshot --offload-arch=spirv64 -O2 %s -o %t
// RUN: env HIPSHOT_BACKEND=opencl %t 2>&1 | FileCheck %s
#include <hip/hip_runtime.h>

#include <cstdio>

__device__ int depth(int N);
__device__ int (*Next)(int) = depth;
__device__ int depth(int N) { return N == 1 ? 1 : Next(N - 1) + 1; }

__device__ int votes(int N) {
  return N == 1 ? 1 : votes(N - 1) + __popcll(__ballot(1));
}

__global__ void descend(int *Out, int N) { *Out = Next(N); }
__global__ void vote(int *Out, int N) { *Out = votes(N); }

static void run(void (*Kernel)(int *, int), int N) {
  int *Out;
  (void)hipHostMalloc(&Out, sizeof *Out);
  *Out = 0;
  Kernel<<<1, 1>>>(Out, N);
  hipError_t Status = hipDeviceSynchronize();
  std::fprintf(stderr, "%d deep: %s, %d\n", N, hipGetErrorName(Status), *Out);
  if (Status != hipSuccess)
    (void)hipDeviceReset();
}

int main() {
  // A frame takes 16 bytes.
  // CHECK: 64 deep: hipSuccess, 64
  run(descend, 64);
  // CHECK: recursion overflowed a thread's stack; {{.*}} hipLimitStackSize
  // CHECK: 65 deep: hipErrorLaunchFailure, 0
  run(descend, 65);
  // CHECK: 15 deep: hipSuccess, 15
  run(vote, 15);
  run(descend, 1);
  (void)hipDeviceSetLimit(hipLimitStackSize, 64 << 10);
  // CHECK: 4096 deep: hipSuccess, 4096
  run(descend, 4096);
  // CHECK: nesting.hip:14{{.*}}with a warp operation nests at most 16 deep
  // CHECK: 100 deep: hipErrorAssert
  run(vote, 100);
}
