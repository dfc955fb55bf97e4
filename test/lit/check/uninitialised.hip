// RUN: %compile -fhipshot-check %s -o %t
// RUN: not %run %t 1 2>&1 | %reports
// RUN: %run %t 0 2>&1 | %reports --check-prefix=CLEAN --implicit-check-not=hipError
// CLEAN: excused: hipSuccess
#include "twins.h"

template <class T> static T *fresh(size_t Count) {
  T *Result = nullptr;
  require(hipMalloc(&Result, Count * sizeof(T)));
  return Result;
}

__global__ void lastByte(const int *In, int *Out) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+4]]:{{.*}} error: uninitialised read: read of 4 bytes in global memory
  // CHECK-NEXT: block (0,0,0), thread (63,0,0)
  // CHECK: at offset 252 in an allocation of 256 bytes
  // CHECK: last byte: hipErrorLaunchFailure
  Out[threadIdx.x] = In[threadIdx.x];
}

__global__ void writeSome(int *Out, int Count) {
  if (threadIdx.x < Count)
    Out[threadIdx.x] = 0;
}

__global__ void afterCopy(const int *In, int *Out) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} uninitialised read: read of 4 bytes in global memory
  // CHECK-NEXT: thread (63,0,0)
  Out[threadIdx.x] = In[threadIdx.x] + 1;
}

__global__ void beforeFill(int *Total) {
  // CHECK: hipshot: {{.*}}uninitialised.hip:[[#@LINE+2]]:{{.*}} uninitialised read: atomic update of 4 bytes
  // CHECK-NEXT: thread (0,0,0)
  atomicAdd(Total, 1);
}

// An earlier block's writes do not count.
__global__ void inShared(int *Out, int Bug) {
  __shared__ int Tile[64];
  if (threadIdx.x != 40 || blockIdx.x != 7 || !Bug)
    Tile[threadIdx.x] = 1;
  __syncthreads();
  // CHECK: hipshot: {{.*}}:[[#@LINE+3]]:{{.*}} uninitialised read: read of 4 bytes in shared memory
  // CHECK-NEXT: block (7,0,0), thread (23,0,0)
  // CHECK: at offset 160 in the variable 'Tile' of 256 bytes
  Out[blockIdx.x * 64 + threadIdx.x] = Tile[63 - threadIdx.x];
}

struct Padded {
  char Tag;
  double Value;
  unsigned Low : 3, High : 5;
  int Spare;
};

__global__ void field(Padded *Items, int *Out, int Bug) {
  Items[0].Tag = 0;
  if (!Bug)
    Items[0].Spare = 0;
  Padded Copy = Items[0];
  // CHECK: hipshot: {{.*}}:[[#@LINE-1]]:{{.*}} uninitialised read: read of 4 bytes
  // CHECK: at offset 20 in an allocation of 48 bytes
  *Out = Copy.Spare + Copy.Tag;
}

// None of this is a bug: copies of padding and of fields that go unused, and the
// assignment of a bit-field.
__global__ void excused(Padded *Items, int *Out) {
  __shared__ Padded Staged[2];
  Items[0].Value = 0;
  Items[0].High = 0;
  Staged[0].Value = 0;
  Staged[0].Low = 0;
  Padded Copy = Items[0];
  Copy.Tag = 1;
  Items[1] = Copy;
  Staged[1] = Staged[0];
  *Out = Items[0].High + Staged[1].Low + (Copy.Value ? Copy.Spare + 1 : 0);
}

int main(int Count, char **Words) {
  const int Bug = bugFrom(Count, Words);
  int *Out = fresh<int>(512), *In = fresh<int>(64);
  require(hipMemset(In, 0, 256 - Bug));
  lastByte<<<1, 64>>>(In, Out);
  finish("last byte");

  int *Part = fresh<int>(64), *Copy = fresh<int>(64), *Total = fresh<int>(1);
  writeSome<<<1, 64>>>(Part, 64 - Bug);
  require(hipMemcpyAsync(Copy, Part, 256, hipMemcpyDeviceToDevice));
  afterCopy<<<1, 64>>>(Copy, Out);
  if (!Bug)
    require(hipMemsetAsync(Total, 0, 4));
  beforeFill<<<1, 1>>>(Total);
  require(hipMemsetAsync(Total, 0, 4));
  inShared<<<8, 64>>>(Out, Bug);
  field<<<1, 1>>>(fresh<Padded>(2), Out, Bug);
  finish("field");

  excused<<<1, 1>>>(fresh<Padded>(2), Out);
  // The host may write these with no call, and a host function any memory.
  int *Managed = nullptr, *Called = fresh<int>(64);
  require(hipMallocManaged(&Managed, 256));
  afterCopy<<<1, 64>>>(Managed, Out);
  require(hipLaunchHostFunc(
      nullptr, [](void *Cells) { memset(Cells, 0, 256); }, Called));
  lastByte<<<1, 64>>>(Called, Out);
  // CHECK: excused: hipSuccess
  finish("excused");
  // CHECK: hipshot: the checks found 5 errors
}
