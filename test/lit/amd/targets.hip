// An image runs if its processor is the device's and no feature conflicts.
// Otherwise the program says so, or takes another backend.
// RUN: %with_double hipshot-info | FileCheck %s --check-prefix=INFO
// INFO: hip: 2 devices
// INFO: target: --offload-arch=gfx950:sramecc+:xnack-
// INFO: driver: HIP 7.0, {{.*}}/fake-rocm/lib/libamdhip64.so.7

// RUN: hipshot -O1 --offload-arch=gfx942,gfx950:xnack+,spirv64 %s -o %t
// RUN: %with_double HIPSHOT_BACKEND=hip %t 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: gfx950:sramecc+:xnack-
// NONE: hipErrorNoBinaryForGpu
// RUN: %with_double %t 2>&1 | FileCheck %s --check-prefix=CPU

// The real library, with no GPU. It is only asked for devices once every symbol
// has resolved.
// RUN: %with_packaged hipshot-info | FileCheck %s --check-prefix=PACKAGED
// PACKAGED: hip: no device: {{.*}}/libamdhip64.so.6 found no AMD GPU; check
// RUN: %with_packaged %t 2>&1 | FileCheck %s --check-prefix=CPU
// CPU: spirv64 42 hipSuccess
#include <hip/hip_runtime.h>

__global__ void answer(int *Out) { *Out = 42; }

int main() {
  hipDeviceProp_t Device;
  int *Out;
  hipGetDeviceProperties(&Device, 0);
  hipHostMalloc(&Out, sizeof *Out);
  answer<<<1, 1>>>(Out);
  hipDeviceSynchronize();
  printf("%s %d %s\n", Device.gcnArchName, *Out,
         hipGetErrorName(hipGetLastError()));
}
