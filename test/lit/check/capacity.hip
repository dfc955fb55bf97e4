// The checks leave a kernel all of the shared memory that it had.
// RUN: %compile -fhipshot-check %s -o %t
// RUN: %run %t 2>&1 | %reports
// CHECK: {{^}}0 static bytes
// CHECK-NEXT: all of it: hipSuccess
#include "twins.h"

__global__ void touchLast(int Bytes) {
  extern __shared__ char Cells[];
  Cells[Bytes - 1] = 1;
}

int main() {
  hipFuncAttributes Attributes;
  require(
      hipFuncGetAttributes(&Attributes, reinterpret_cast<void *>(touchLast)));
  std::fprintf(stderr, "%zu static bytes\n", Attributes.sharedSizeBytes);
  hipDeviceProp_t Device;
  require(hipGetDeviceProperties(&Device, 0));
  touchLast<<<1, 1, Device.sharedMemPerBlock>>>(Device.sharedMemPerBlock);
  require(hipGetLastError());
  finish("all of it");
}
