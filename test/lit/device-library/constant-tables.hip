// Where constants go on NVIDIA, which has only 64 KiB of constant memory.
// RUN: hipshot -O1 -S --offload-device-only --offload-arch=sm_90 -o - %s \
// RUN:   | FileCheck %s --implicit-check-not=HostOnly
#include <hip/hip_runtime.h>

extern const char HostOnly[3];
const char HostOnly[3] = {1, 2};

// CHECK-DAG: .global {{.*}}InGlobal{{.*}}[3]
static const __device__ char InGlobal[3] = {1, 2};
// CHECK-DAG: .const {{.*}}Fits{{.*}}[30000]
__constant__ char Fits[30000];
// CHECK-DAG: .global {{.*}}Spills{{.*}}[40000]
__constant__ char Spills[40000];

__global__ void lookUp(char *Out) {
  *Out = InGlobal[*Out] + Fits[threadIdx.x] + Spills[threadIdx.y];
}
