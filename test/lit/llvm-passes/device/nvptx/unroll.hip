// RUN: hipshot --offload-arch=sm_90 --offload-device-only -fno-hipshot-tables -S %s -o - | FileCheck %s
#include <hip/hip_runtime.h>

__constant__ int Weights[256];

template <int Steps> __device__ static float work(float X) {
#pragma unroll
  for (int Step = 0; Step < Steps; ++Step)
    X = __fmaf_rn(X, X, Step);
  return __sinf(X);
}

extern "C" {

// CHECK-LABEL: .entry privateArray(
// CHECK-NOT:   local
// CHECK:       ret;
__global__ void privateArray(float *Data) {
  const int Order[] = {0, 4, 2, 6, 1, 5, 3, 7};
  float Values[8];
  for (int I = 0; I < 8; ++I)
    Values[Order[I]] = work<150>(Data[I]);
  for (int I = 0; I < 8; ++I)
    Data[I] = Values[I];
}

// The array stays in memory anyway, so copies would gain nothing.
// CHECK-LABEL: .entry unknownIndex(
// CHECK:       sin.approx
// CHECK-NOT:   sin.approx
__global__ void unknownIndex(float *Data, const int *Order) {
  float Values[8] = {};
  for (int I = 0; I < 8; ++I)
    Values[Order[I]] = work<150>(Data[I]);
  for (int I = 0; I < 8; ++I)
    Data[I] = Values[I];
}

// CHECK-LABEL: .entry constantArray(
// CHECK-NOT:   Loop Header
// CHECK:       ret;
__global__ void constantArray(int *Out) {
  int Sum = 0;
  for (int Weight : Weights)
    Sum += Weight;
  *Out = Sum;
}

// Four copies, and the remainder as a loop.
// CHECK-LABEL:   .entry mediumBody(
// CHECK-COUNT-5: sin.approx
// CHECK-NOT:     sin.approx
__global__ void mediumBody(float *Data, int Count) {
  for (int I = 0; I < Count; ++I)
    Data[I] = work<30>(Data[I]);
}

// Each lane makes 24 or 25 turns: one singly, and the others in one go.
// CHECK-LABEL:    .entry sharedLength(
// CHECK-COUNT-25: ld.global
// CHECK-NOT:      ld.global
// CHECK:          ret;
__global__ void sharedLength(int *Data) {
  int Most = 0;
  for (int I = threadIdx.x % 32; I < 784; I += 32)
    Most = max(Most, Data[I]);
  Data[threadIdx.x] = Most;
}

// CHECK-LABEL:    .entry knownCount(
// CHECK-COUNT-16: sin.approx
// CHECK:          ret;
__global__ void knownCount(const float *In, float *Out) {
  float Sum = 0;
  for (int I = 0; I < 4096; ++I)
    Sum += __sinf(In[I]);
  *Out = Sum;
}

// CHECK-LABEL: .entry forbidden(
// CHECK:       sin.approx
// CHECK-NOT:   sin.approx
__global__ void forbidden(float *Data, int Count) {
#pragma unroll 1
  for (int I = 0; I < Count; ++I)
    Data[I] = __sinf(Data[I]);
}

// CHECK-LABEL:   .entry sameTurns(
// CHECK-COUNT-4: shfl.sync
// CHECK:         ret;
__global__ void sameTurns(int *Data, int Count) {
  for (int I = 0; I < Count; ++I)
    Data[I] = __shfl_xor(Data[I], 1);
}

// Lanes in a copy and lanes in the remainder would not meet.
// CHECK-LABEL: .entry differentTurns(
// CHECK:       shfl.sync
// CHECK-NOT:   shfl.sync
__global__ void differentTurns(int *Data, int Count) {
  for (int I = threadIdx.x; I < Count; ++I)
    Data[I] = __shfl_xor(Data[I], 1);
}

// The count is not known but is at most four, so the array needs no memory.
// CHECK-LABEL: .entry endsEarly(
// CHECK-NOT:   local
// CHECK:       ret;
__global__ void endsEarly(float *Data, unsigned Count) {
  float Limits[4] = {Data[0], Data[1], Data[2], Data[3]};
  for (unsigned I = 0; I < Count % 5; ++I) {
    if (work<40>(Data[I + 4]) > Limits[I])
      break;
    Data[I + 4] = 0;
  }
}
}
