// Where constants go on NVIDIA, which has only 64 KiB of constant memory.
// RUN: hipshot -O1 -S --offload-device-only --offload-arch=sm_90 -o - %s \
// RUN:   | FileCheck %s --implicit-check-not=HostOnly
// RUN: hipshot -O0 -S -emit-llvm -fgpu-rdc --offload-device-only \
// RUN:   --offload-arch=sm_90 -o - %s | FileCheck %s --check-prefix=RDC
#include <hip/hip_runtime.h>

extern const char HostOnly[3];
const char HostOnly[3] = {1, 2};

// Another file may have a different table of this name.
// RDC: @{{.*}}Local{{.*}} = internal
const char Local[3] = {1, 2};

// CHECK-DAG: .global {{.*}}InGlobal{{.*}}[3]
static const __device__ char InGlobal[3] = {1, 2};
// CHECK-DAG: .const {{.*}}Fits{{.*}}[30000]
__constant__ char Fits[30000];
// CHECK-DAG: .global {{.*}}Spills{{.*}}[40000]
__constant__ char Spills[40000];

__global__ void lookUp(char *Out) {
  *Out = Local[*Out] + InGlobal[*Out] + Fits[threadIdx.x] + Spills[threadIdx.y];
}
