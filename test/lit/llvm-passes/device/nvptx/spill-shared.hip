// Past 48 KiB, the largest variables move to the end of dynamic shared memory.
// RUN: hipshot -O3 --offload-arch=sm_90 --offload-device-only -S -o - %s \
// RUN:   | FileCheck %s --implicit-check-not='[32000]'
// RUN: hipshot -O0 --offload-arch=sm_90 --offload-device-only -o %t %s
// RUN: not hipshot --offload-arch=sm_90 --offload-device-only -o %t %s -DLARGEST=60000 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TOO-MUCH
// TOO-MUCH: uses too much shared data
#include <hip/hip_runtime.h>

#ifndef LARGEST
#define LARGEST 8000
#endif

template <int Count> __device__ int exchange(int Index) {
  __shared__ int Cells[Count];
  Cells[threadIdx.x] = Index;
  __syncthreads();
  return Cells[Index];
}

// CHECK-DAG: .shared {{.*}}[49152];
// CHECK-DAG: .shared {{.*}}[28000];

extern "C" {
// CHECK-LABEL: .entry fits(
// CHECK-NOT: dynamic_smem_size
__global__ void fits(int *Out) { *Out = exchange<12288>(*Out); }

// CHECK-LABEL: .entry spills(
// CHECK: %dynamic_smem_size
// CHECK: -32000
__global__ void spills(int *Out) {
  *Out = exchange<LARGEST>(exchange<7000>(*Out));
}
}
