// How loops are compiled for NVIDIA.
// RUN: hipshot --offload-arch=sm_90 --offload-device-only -S %s -o - | FileCheck %s
#include <hip/hip_runtime.h>

extern "C" {

// A loop with a run-time stride is unrolled, and so is its remainder.
// CHECK-LABEL:   strided(
// CHECK:         Inner Loop Header
// CHECK-NOT:     nounroll
// CHECK-COUNT-4: ld.global.nc
// CHECK-NOT:     nounroll
__global__ void strided(const float *__restrict__ In, float *Out, int Count,
                        int Stride) {
  for (int I = 0; I < Count; I += Stride)
    Out[I] = In[I] + 1;
}

// Unrolling does not turn a 32-bit remainder into a 64-bit one.
// CHECK-LABEL: residues(
// CHECK-NOT:   mul.hi.u64
// CHECK:       ret;
__global__ void residues(long *Out, long Count) {
  long Sum = 0;
  for (int I = 0; I < Count; ++I)
    Sum += I % 3;
  *Out = Sum;
}

// Threads may disagree on the test, but must meet at one barrier.
// CHECK-LABEL: meeting(
// CHECK:       bar.sync
// CHECK-NOT:   bar.sync
__global__ void meeting(float *Out, int Count) {
  bool Writes = threadIdx.x == 0;
#pragma clang loop unroll_count(1)
  while (--Count) {
    if (Writes)
      Out[Count] = 0;
    __syncthreads();
  }
}
}

// Arithmetic stays beside its loads, rather than sinking past the branch.
// CHECK-LABEL: .entry early(
// CHECK:       fma.rn.f32
// CHECK:       bra
extern "C" __global__ void early(const float *In, float *Out, int Place) {
  float Value = fmaf(In[0], In[1], In[2]);
  if (threadIdx.x == Place)
    atomicAdd(Out + 1, 1);
  Out[0] = Value;
}
