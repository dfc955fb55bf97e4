// RUN: hipshot --offload-arch=sm_90 --offload-device-only -S %s -o - | FileCheck %s --implicit-check-not=ld.b32
#include <hip/hip_runtime.h>

// CHECK-LABEL: .entry haloFromGlobalMemory(
// CHECK:       bar.sync
// CHECK-DAG:   ld.shared
// CHECK-DAG:   ld.global
extern "C" __global__ void haloFromGlobalMemory(const float *__restrict__ In,
                                                float *Out, int Distance) {
  __shared__ float Tile[256];
  Tile[threadIdx.x] = In[threadIdx.x];
  __syncthreads();
  int Place = threadIdx.x + Distance;
  Out[threadIdx.x] = Place < 256 ? Tile[Place] : In[Place + blockIdx.x];
}

// Here the sides are so short that LLVM makes them a select.
// CHECK-LABEL: .entry sameIndex(
// CHECK:       bar.sync
// CHECK-DAG:   ld.shared
// CHECK-DAG:   ld.global
extern "C" __global__ void sameIndex(const float *__restrict__ In, float *Out,
                                     int Place) {
  __shared__ float Tile[256];
  Tile[threadIdx.x] = In[threadIdx.x];
  __syncthreads();
  Out[threadIdx.x] = (Place < 256 ? Tile : In)[Place];
}
