// A user's __restrict__ hides no other thread's write, and is otherwise kept.
// RUN: hipshot --offload-arch=sm_90 --offload-device-only -O3 -S %s -o - | FileCheck %s --implicit-check-not=hipshot.shared
#include <hip/hip_runtime.h>

extern "C" {

// CHECK-LABEL: .entry acrossBarrier(
// CHECK:         ld.global.b32
// CHECK:         bar.sync
// CHECK:         ld.global.b32
__global__ void acrossBarrier(const int *__restrict__ View,
                              int *__restrict__ Out) {
  int Before = *View;
  __syncthreads();
  Out[threadIdx.x] = *View - Before;
}

// CHECK-LABEL: .entry acrossFence(
// CHECK:         ld.global.b32
// CHECK:         membar.gl
// CHECK:         ld.global.b32
__global__ void acrossFence(const int *__restrict__ View,
                            int *__restrict__ Out) {
  int Before = *View;
  __threadfence();
  Out[threadIdx.x] = *View - Before;
}

// Between barriers it still spares the second load.
// CHECK-LABEL: .entry betweenBarriers(
// CHECK:         ld.global
// CHECK-NOT:     ld.global
// CHECK:         ret;
__global__ void betweenBarriers(int *__restrict__ A, int *__restrict__ B) {
  __syncthreads();
  *B = *A;
  *A += 1;
}

// CHECK-LABEL: .entry noBarrier(
// CHECK:         ld.global.nc
__global__ void noBarrier(const int *__restrict__ In, int *__restrict__ Out) {
  *Out = *In;
}

// With noalias left on it, the back end would crash here.
// CHECK-LABEL: .entry atomicLoad(
// CHECK:         ld.relaxed.sys.global
__global__ void atomicLoad(const int *__restrict__ In, int *__restrict__ Out) {
  *Out = __atomic_load_n(In, __ATOMIC_RELAXED);
}

// The guard gives back what was taken from acrossBarrier. noBarrier lost
// nothing, and needs no variant.
// CHECK-LABEL: .entry acrossBarrier__tables(
// CHECK-NOT:     ld.global.b32
// CHECK-NOT:   .entry
}
