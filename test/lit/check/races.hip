// RUN: %compile -fhipshot-check %s -o %t
// RUN: not %run %t 1 2>&1 | %reports
// RUN: %run %t 0 2>&1 | %reports --check-prefix=CLEAN --implicit-check-not=hipError
// CLEAN: excused: hipSuccess
#include "twins.h"

__global__ void readAfterWrite(int *Out, int Bug) {
  __shared__ int Cell;
  if (threadIdx.x == 3)
    Cell = 1;
  if (!Bug)
    __syncthreads();
  // CHECK: hipshot: {{.*}}:[[#@LINE+9]]:{{.*}} error: race between waves: read of 4 bytes in shared memory
  // CHECK-NEXT: in kernel readAfterWrite(int*, int), block (0,0,0), thread (40,0,0)
  // CHECK-NEXT: at
  // CHECK-NEXT: no barrier parts it from the write by thread (3,0,0)
  // CHECK-NEXT: at {{.*}}races.hip:[[#@LINE-7]]:
  // CHECK-NEXT: at offset 0 in the variable 'Cell' of 4 bytes
  // CHECK-NEXT: declared at {{.*}}races.hip:[[#@LINE-11]]
  // CHECK-NEXT: read after write: hipErrorLaunchFailure
  if (threadIdx.x == 40)
    *Out = Cell;
}

// The read finds nothing written, but the race is the cause to report.
__global__ void writeAfterRead(int *Out, int Bug) {
  __shared__ int Cell;
  // CHECK: hipshot: {{.*}}:[[#@LINE+5]]:{{.*}} race between waves: write of 4 bytes
  // CHECK-NEXT: thread (40,0,0)
  // CHECK: the read by thread (3,0,0)
  // CHECK-NEXT: races.hip:[[#@LINE+6]]:
  if (threadIdx.x == 40)
    Cell = 1;
  if (!Bug)
    __syncthreads();
  if (threadIdx.x == 3)
    *Out = Cell;
}

__global__ void bytes(int Bug) {
  __shared__ char Cells[4];
  // CHECK: hipshot: {{.*}}:[[#@LINE+5]]:{{.*}} race between waves: write of 1 byte
  // CHECK-NEXT: thread (32,0,0)
  // CHECK: the write by thread (0,0,0)
  // CHECK: at offset 1 in the variable 'Cells'
  if (threadIdx.x % 32 == 0)
    Cells[Bug ? 1 : threadIdx.x / 32] = threadIdx.x;
}

// A loop that lacks its second barrier.
__global__ void tiles(int *Out, int Turns, int Bug) {
  __shared__ int Tile[64];
  int Sum = 0;
  for (int Turn = 0; Turn != Turns; ++Turn) {
    // CHECK: hipshot: {{.*}}:[[#@LINE+3]]:{{.*}} race between waves: write of 4 bytes
    // CHECK: the read by thread
    // CHECK-NEXT: races.hip:[[#@LINE+3]]:
    Tile[threadIdx.x] = Turn;
    __syncthreads();
    Sum += Tile[63 - threadIdx.x];
    if (!Bug)
      __syncthreads();
  }
  Out[threadIdx.x] = Sum;
}

__global__ void counter(int *Out, int Bug) {
  __shared__ int Total;
  if (threadIdx.x == 0)
    Total = 0;
  __syncthreads();
  atomicAdd(&Total, 1);
  if (!Bug)
    __syncthreads();
  // CHECK: hipshot: {{.*}}:[[#@LINE+3]]:{{.*}} race between waves: read of 4 bytes
  // CHECK: the atomic update by thread
  if (threadIdx.x == 63)
    *Out = Total;
}

// None of these is a race: stores of one value, a compare-and-swap that starts
// from a plain read, a flag, and lanes of one wave.
__global__ void excused(int *Out) {
  __shared__ int Same, Most, Message, Lanes[64];
  __shared__ volatile int Flag;
  Same = blockIdx.x + 1;
  Out[threadIdx.x] = Same;
  Most = Flag = 0;
  __syncthreads();
  for (int Seen = Most, Guess = -1; Seen != Guess;) {
    Guess = Seen;
    Seen = atomicCAS(&Most, Guess, max(Guess, int(threadIdx.x)));
  }
  if (threadIdx.x == 63) {
    Message = 5;
    __threadfence_block();
    Flag = 1;
  }
  if (threadIdx.x == 0) {
    while (!Flag)
      ;
    Out[0] = Message;
  }
  __syncthreads();
  Lanes[threadIdx.x] = threadIdx.x;
  Out[threadIdx.x] = Lanes[threadIdx.x ^ 1];
}

int main(int Count, char **Words) {
  const int Bug = bugFrom(Count, Words);
  int *Out = zeros<int>(64);
  readAfterWrite<<<1, 64>>>(Out, Bug);
  finish("read after write");
  writeAfterRead<<<1, 64>>>(Out, Bug);
  finish("write after read");
  bytes<<<1, 64>>>(Bug);
  tiles<<<1, 64>>>(Out, 3, Bug);
  counter<<<1, 64>>>(Out, Bug);
  finish("counter");
  excused<<<1, 64>>>(Out);
  // CHECK: excused: hipSuccess
  finish("excused");
  // CHECK: hipshot: the checks found 5 errors
}
