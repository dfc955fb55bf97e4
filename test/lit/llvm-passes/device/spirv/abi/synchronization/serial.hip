// RUN: hipshot --offload-arch=spirv64 --offload-device-only -O2 -emit-llvm -c %s -o %t.bc
// RUN: %opt -passes=hipshot-spirv-flatten,hipshot-spirv-serial -S %t.bc \
// RUN:   | FileCheck %s --implicit-check-not=next.thread:
#include <hip/hip_runtime.h>

#define REDUCE(Name, Before, Condition, Work)                                  \
  extern "C" __global__ void Name(unsigned *Cells) {                           \
    __shared__ unsigned Sums[1024];                                            \
    unsigned Own = threadIdx.x;                                                \
    Before;                                                                    \
    for (unsigned Half = blockDim.x / 2; Half > 0; Half /= 2) {                \
      __syncthreads();                                                         \
      if (Condition)                                                           \
        Sums[Own] += Work;                                                     \
    }                                                                          \
    Cells[Own] = Sums[Own];                                                    \
  }

// CHECK-LABEL: define {{.*}} @plain(
// CHECK: next.thread:
REDUCE(plain, , Own < Half, Sums[Own + Half])

// The first thread cannot know what another has loaded.
// CHECK-LABEL: define {{.*}} @loaded(
REDUCE(loaded, unsigned Kept = Cells[Own], Own < Half, Kept)

// CHECK-LABEL: define {{.*}} @upper(
REDUCE(upper, , Own >= Half, Half)

// Threads that have returned do no work.
// CHECK-LABEL: define {{.*}} @early(
REDUCE(early, if (Cells[Own]) return, Own < Half, Half)

// CHECK-LABEL: define {{.*}} @row(
REDUCE(row, , Own < Half, threadIdx.y)
