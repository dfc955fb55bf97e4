// Memory from other calls than hipMalloc, and memory that is used again.
// RUN: %compile -fhipshot-check -O0 %s -o %t
// RUN: not %run %t 1 2>&1 | %reports
// RUN: %run %t 0 2>&1 | %reports --check-prefix=CLEAN --implicit-check-not=hipError
// CLEAN: library: hipSuccess
#include "twins.h"

__managed__ int Counts[4];

__global__ void writes(char *Rows, size_t Pitch, int **Stored, int Bug) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} error: out of bounds: write of 4 bytes
  // CHECK: 0 bytes past the end of the variable 'Counts' of 16 bytes
  Counts[3 + Bug] = 1;
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} error: out of bounds: write of 1 byte
  // CHECK: 5 bytes past the end of an allocation
  Rows[(2 + Bug) * Pitch + 5] = 1;
  // This pointer had left its allocation before the kernel got it.
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} error: out of bounds: write of 4 bytes
  // CHECK: 8 bytes past the end of a managed allocation of 40 bytes
  **Stored = 1;
}

__global__ void reads(const int *Pooled, int *Out, int Bug) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} error: uninitialised read
  // CHECK: at offset 60 in an allocation of 64 bytes
  *Out = Pooled[15];
  for (int Turn = 0; Turn != 2; ++Turn) {
    int *Block = new int;
    if (Turn == 0 || !Bug)
      *Block = 7;
    // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} error: uninitialised read
    // CHECK: in a block of the heap of 4 bytes
    *Out += *Block;
    delete Block;
  }
}

static int *lentAgain(int *Block) {
  require(hipFreeAsync(Block, nullptr));
  require(hipMallocAsync(reinterpret_cast<void **>(&Block), 64, nullptr));
  return Block;
}

int main(int Count, char **Words) {
  const int Bug = bugFrom(Count, Words);
  char *Rows = nullptr;
  size_t Pitch = 0;
  int **Stored = nullptr, *Pooled = nullptr, *Out = zeros<int>(1);
  require(hipMallocPitch(&Rows, &Pitch, 10, 3));
  require(hipMallocManaged(&Stored, sizeof *Stored));
  require(hipMallocManaged(Stored, 40));
  *Stored += Bug ? 12 : 9;
  writes<<<1, 1>>>(Rows, Pitch, Stored, Bug);

  require(hipMallocAsync(reinterpret_cast<void **>(&Pooled), 64, nullptr));
  require(hipMemsetAsync(Pooled, 1, 64));
  Pooled = lentAgain(Pooled);
  require(hipMemsetAsync(Pooled, 0, 64 - Bug));
  reads<<<1, 1>>>(Pooled, Out, Bug);
  finish("reused");

  // What a library's host function writes counts, even if it is queued before
  // the stream has come to the loan.
  reads<<<1, 1>>>(zeros<int>(16), Out, 0);
  Pooled = lentAgain(Pooled);
  require(hipLaunchHostFunc(
      nullptr, [](void *Cells) { memset(Cells, 0, 64); }, Pooled));
  reads<<<1, 1>>>(Pooled, Out, 0);
  // CHECK: library: hipSuccess
  finish("library");
  // CHECK: hipshot: the checks found 5 errors
}
