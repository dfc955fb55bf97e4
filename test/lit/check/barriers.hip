// RUN: %compile -fhipshot-check %s -o %t
// RUN: not %run %t 1 2>&1 | %reports
// RUN: %run %t 0 2>&1 | %reports --check-prefix=CLEAN --implicit-check-not=hipError
// CLEAN: uneven: hipSuccess
#include "twins.h"

__global__ void skipped(int *Out, int Arriving) {
  // CHECK: hipshot: {{.*}}barriers.hip:[[#@LINE+5]]:5: error: divergent barrier: only part of the block reaches it
  // CHECK-NEXT: in kernel skipped(int*, int), block (0,0,0), thread (0,0,0)
  // CHECK: thread (40,0,0) went past it, and worked on
  // CHECK-NEXT: skipped: hipErrorLaunchFailure
  if (threadIdx.x < Arriving)
    __syncthreads();
  Out[threadIdx.x] = 1;
}

__global__ void elsewhere(int *Out, int First) {
  // CHECK: hipshot: {{.*}}barriers.hip:[[#@LINE+5]]:{{.*}} error: divergent barrier
  // CHECK-NEXT: thread (16,0,0)
  // CHECK: thread (0,0,0) waits at another barrier
  // CHECK: barriers.hip:[[#@LINE+3]]:3 in elsewhere
  if (threadIdx.x >= First)
    Out[threadIdx.x] = __syncthreads_count(1);
  __syncthreads();
  Out[threadIdx.x] += 1;
}

__global__ void uneven(int *Out, int Count) {
  int Sum = 0;
  for (int Index = threadIdx.x; Index < Count; Index += blockDim.x) {
    Sum += Index;
    // CHECK: hipshot: {{.*}}barriers.hip:[[#@LINE+2]]:{{.*}} error: divergent barrier
    // CHECK: thread (63,0,0) went past it
    __syncthreads();
  }
  Out[threadIdx.x] = Sum;
}

int main(int Count, char **Words) {
  const int Bug = bugFrom(Count, Words);
  int *Out = zeros<int>(64);
  skipped<<<1, 64>>>(Out, Bug ? 40 : 64);
  finish("skipped");
  elsewhere<<<1, 64>>>(Out, 16 * Bug);
  uneven<<<1, 64>>>(Out, 128 - Bug);
  finish("uneven");
  // CHECK: hipshot: the checks found 3 errors
}
