// On NVIDIA a loop with a run-time stride is unrolled, and so is its remainder.
// RUN: hipshot --offload-arch=sm_90 --offload-device-only -S %s -o - | FileCheck %s --implicit-check-not=nounroll

// CHECK:         Inner Loop Header
// CHECK-COUNT-4: ld.global.nc
__global__ void strided(const float *__restrict__ In, float *Out, int Count,
                        int Stride) {
  for (int I = 0; I < Count; I += Stride)
    Out[I] = In[I] + 1;
}
