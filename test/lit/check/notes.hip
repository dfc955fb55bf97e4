// What AMD allows gives a note, and no error.
// RUN: %compile -fhipshot-check=all %s -o %t
// RUN: %run %t 1 2>&1 | %reports --check-prefixes=CHECK,LOCKSTEP
// RUN: %run %t 0 2>&1 | %reports --check-prefix=CLEAN
// RUN: %compile -fhipshot-check %s -o %t
// RUN: %run %t 1 2>&1 | %reports
// CLEAN: done: hipSuccess
#include "twins.h"

__global__ void returns(int *Out, int Count) {
  if (threadIdx.x >= Count) {
    Out[threadIdx.x] = 0;
    return;
  }
  // CHECK: hipshot: {{.*}}notes.hip:[[#@LINE+3]]:3: note: early return
  // CHECK-NEXT: in kernel returns(int*, int), block (0,0,0), thread (0,0,0)
  // CHECK: thread (50,0,0) has returned
  __syncthreads();
  Out[threadIdx.x] = 1;
}

__global__ void exchanges(int *Out, int Bug) {
  __shared__ int Cells[32];
  Cells[threadIdx.x] = threadIdx.x;
  if (!Bug)
    __syncwarp();
  // LOCKSTEP: hipshot: {{.*}}:[[#@LINE+5]]:{{.*}} note: relies on lockstep: read of 4 bytes in shared memory
  // LOCKSTEP-NEXT: thread (2,0,0)
  // LOCKSTEP: CUDA would need a __syncwarp() between it and the write by thread (3,0,0)
  // LOCKSTEP-NEXT: notes.hip:[[#@LINE-6]]:
  if (threadIdx.x == 2)
    *Out = Cells[threadIdx.x + 1];
}

int main(int Count, char **Words) {
  const int Bug = bugFrom(Count, Words);
  int *Out = zeros<int>(64);
  returns<<<1, 64>>>(Out, Bug ? 50 : 64);
  exchanges<<<1, 32>>>(Out, Bug);
  // CHECK: done: hipSuccess
  finish("done");
}
