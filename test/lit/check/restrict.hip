// RUN: %compile -fhipshot-check %s -o %t
// RUN: not %run %t 1 2>&1 | %reports
// RUN: %run %t 0 2>&1 | %reports --check-prefix=CLEAN --implicit-check-not=hipError
// CLEAN: apart: hipSuccess
#include "twins.h"

__global__ void add(const int *__restrict__ Left, const int *__restrict__ Right,
                    int *Out, int Stride) {
  int Sum = Left[threadIdx.x * Stride] + Right[threadIdx.x * Stride];
  // CHECK: hipshot: {{.*}}:[[#@LINE+5]]:{{.*}} error: broken __restrict__: write of 4 bytes through 'Out'
  // CHECK-NEXT: block (0,0,0), thread (63,0,0)
  // CHECK: also reaches those bytes through __restrict__ 'Left'
  // CHECK-NEXT: at offset 252 in an allocation of 512 bytes
  // CHECK: overlapping: hipErrorLaunchFailure
  Out[threadIdx.x * Stride] = Sum;
  // CHECK-NEXT: apart: hipSuccess
}

struct View {
  int Count;
  int *Cells;
};

__global__ void shift(View To, const int *__restrict__ From) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+3]]:{{.*}} error: broken __restrict__: write of 4 bytes through 'To'
  // CHECK-NEXT: thread (1,0,0)
  // CHECK: also reaches those bytes through __restrict__ 'From'
  To.Cells[threadIdx.x] = From[threadIdx.x + 1];
}

int main(int Count, char **Words) {
  const int Bug = bugFrom(Count, Words);
  int *Cells = zeros<int>(128), *Other = zeros<int>(128);
  add<<<1, 64>>>(Cells + 64 - Bug, Other, Cells, 1);
  finish("overlapping");
  // Pointers may share what is only read, or interleave in one allocation.
  add<<<1, 64>>>(Cells, Cells, Cells + 1, 2);
  finish("apart");
  shift<<<1, 2>>>({2, Cells}, Bug ? Cells : Other);
  // CHECK: hipshot: the checks found 2 errors
}
