// A value that a thread reads and drops is no bug.
// RUN: %compile -fhipshot-check=all -isystem %S/Inputs/system %s -o %t
// RUN: not %run %t 1 2>&1 | %reports
// RUN: %run %t 0 2>&1 | %reports --check-prefix=CLEAN --implicit-check-not=hipError
// CLEAN: library: hipSuccess
#include "twins.h"

#include <ahead.h>

__device__ void replace(int &Cell, int Old, bool IsChosen, int *Out) {
  if (IsChosen) {
    *Out = Old;
    if (threadIdx.x == 0)
      Cell = Old + 1;
  }
}

__global__ void argument(int *Out, int Bug) {
  __shared__ int Cell;
  if (threadIdx.x == 0)
    Cell = 1;
  __syncthreads();
  // CHECK: hipshot: {{.*}} error: race between waves
  // CHECK: unused-reads.hip:[[#@LINE+2]]:17 in argument
  // CHECK: argument: hipErrorLaunchFailure
  replace(Cell, Cell, threadIdx.x == 0 | threadIdx.x == 40 * Bug, Out);
}

__global__ void unset(int *Out, int Bug) {
  __shared__ int Cells[8];
  if (threadIdx.x < 4)
    Cells[threadIdx.x] = 1;
  __syncthreads();
  // CHECK: hipshot: {{.*}}:[[#@LINE+4]]:{{.*}} error: uninitialised read
  // CHECK-NEXT: thread (4,0,0)
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} error: out of bounds
  // CHECK-NEXT: thread (8,0,0)
  const int Value = Cells[threadIdx.x];
  if (threadIdx.x < 4 + Bug)
    Out[threadIdx.x] = Value;
}

// A read stays on its own side of a barrier.
__global__ void parted(int Count) {
  __shared__ int Cells[64];
  Cells[threadIdx.x] = threadIdx.x;
  __syncthreads();
  const int Far = Cells[63 - threadIdx.x];
  __syncthreads();
  if (threadIdx.x < Count)
    Cells[threadIdx.x] = Far;
  __syncthreads();
  const int Near = Cells[threadIdx.x ^ 1];
  __syncwarp();
  if (threadIdx.x < Count)
    Cells[threadIdx.x] = Near;
}

// A library may read what nothing wrote, but not compute with it.
__global__ void library(int *Out, const int *In, int Bug) {
  __shared__ int Cells[3];
  Cells[0] = Cells[1] = 1;
  Out[0] = sumAhead(Cells, In[0] + 2) + sumAhead(In, In[0] + 1);
  // CHECK: hipshot: {{.*}}:[[#@LINE+1]]:{{.*}} uninitialised read: read of 4 bytes in global memory
  Out[1] = twice(In + Bug);
}

int main(int Count, char **Words) {
  const int Bug = bugFrom(Count, Words);
  int *Out = zeros<int>(64), *In = nullptr;
  argument<<<1, 64>>>(Out, Bug);
  finish("argument");
  unset<<<1, 8 + Bug>>>(Out, Bug);
  parted<<<1, 64>>>(60);
  finish("unset");
  require(hipMalloc(&In, 3 * sizeof(int)));
  require(hipMemset(In, 0, sizeof(int)));
  library<<<1, 1>>>(Out, In, Bug);
  finish("library");
  // CHECK: hipshot: the checks found 4 errors
}
