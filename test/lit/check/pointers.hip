// Pointers that leave their objects and come back, and code that the compiler
// cannot follow. Only the last launch has a bug.
// RUN: %compile -fhipshot-check %s -o %t
// RUN: not %run %t 2>&1 | %reports
#include "twins.h"

__global__ void outside(int *FromOne, int *Haloed, int *End, int *Aligned) {
  FromOne[threadIdx.x + 1] = 1;
  Haloed[threadIdx.x + 1000] = 1;
  End[-1 - int(threadIdx.x)] = 1;
  auto Address = reinterpret_cast<uintptr_t>(Aligned + threadIdx.x);
  *reinterpret_cast<int *>(Address & ~uintptr_t{15}) = 1;
}

__global__ void swaps(int *First, int *Second, int Turns) {
  __shared__ int Even[64], Odd[64];
  int *From = Even, *To = Odd;
  From[threadIdx.x] = First[threadIdx.x];
  for (int Turn = 0; Turn != Turns; ++Turn) {
    __syncthreads();
    To[threadIdx.x] = From[63 - threadIdx.x];
    int *Held = From;
    From = To;
    To = Held;
  }
  Second[threadIdx.x] = From[threadIdx.x];
}

__device__ int depthOf(const int *Cell, int Left) {
  int Own[2] = {*Cell + 1, 0};
  return Left ? depthOf(Own + Left % 2, Left - 1) + Own[0] : *Cell;
}

__global__ void recurses(int *Cells) { Cells[0] = depthOf(Cells, 4); }

// Large enough to keep one body for all of its callers.
template <int Steps> __device__ int mix(int *Cells, int Index) {
  if constexpr (Steps == 0)
    // CHECK: correct: hipSuccess
    // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} error: out of bounds: read of 4 bytes in private memory
    // CHECK: 0 bytes past the end of the variable 'Few' of 12 bytes
    return Cells[Index];
  else
    return mix<Steps - 1>(Cells, Index) * 3 + mix<Steps - 1>(Cells, 0);
}

__global__ void callsOften(int *Cells, int Last) {
  int Few[3] = {1, 2, 3};
  Cells[0] = mix<9>(Few, Last) + mix<9>(Cells, 1) + mix<9>(Cells, 2);
}

int main() {
  int *Cells[4];
  for (int *&Each : Cells)
    Each = zeros<int>(1024);
  outside<<<1, 64>>>(Cells[1] - 1, Cells[2] - 1000, Cells[0] + 1024, Cells[3]);
  swaps<<<4, 64>>>(Cells[0], Cells[1], 3);
  recurses<<<1, 1>>>(Cells[0]);
  callsOften<<<1, 1>>>(Cells[0], 2);
  finish("correct");
  callsOften<<<1, 1>>>(Cells[0], 3);
  finish("wrong");
  // CHECK: hipshot: the checks found 1 error
}
