// Only __constant__ variables use NVIDIA's 64 KiB of constant memory.
// RUN: hipshot -O1 -S --offload-device-only --offload-arch=sm_90 -o - %s \
// RUN:   | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK-DAG: .global {{.*}}Large{{.*}}[100000]
static const __device__ char Large[100000] = {1, 2};
// CHECK-DAG: .const {{.*}}Small{{.*}}[3]
__constant__ char Small[3] = {1, 2};

__global__ void lookUp(char *Out) {
  *Out = Large[threadIdx.x] + Small[threadIdx.y];
}
