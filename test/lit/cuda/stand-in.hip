// Standing in for AMD's processor, a GPU offers AMD's 64 KiB of shared memory,
// and a launch gets all of it. The double refuses what was not asked for.
// RUN: hipshot -O1 --offload-arch=gfx1030 --hipshot-offload-arch=sm_90 %s -o %t
// RUN: %with_double %t | FileCheck %s --implicit-check-not=gives
// CHECK: gfx1013: 65536, 65536
// CHECK: launch mark
// CHECK: hipSuccess, hipSuccess
#include <hip/hip_runtime.h>

extern "C" __global__ void mark(int Last) {
  extern __shared__ volatile char Dynamic[];
  Dynamic[Last] = 1;
}

int main() {
  hipDeviceProp_t P;
  int Bytes = 0;
  hipGetDeviceProperties(&P, 0);
  hipDeviceGetAttribute(&Bytes, hipDeviceAttributeMaxSharedMemoryPerBlock, 0);
  printf("%s: %zu, %d\n", P.gcnArchName, P.sharedMemPerBlock, Bytes);
  mark<<<1, 1, Bytes>>>(Bytes - 1);
  const hipError_t Launched = hipGetLastError();
  printf("%s, %s\n", hipGetErrorName(Launched),
         hipGetErrorName(hipDeviceSynchronize()));
}
