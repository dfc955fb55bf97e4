// A function that no device supports gives an error, and names what is missing.
// RUN: hipshot --offload-arch=spirv64 -O0 %s -o %t
// RUN: %t 2>&1 | FileCheck %s
#include <hip/hip_runtime.h>

texture<float> Texture;

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);
  puts(hipGetErrorName(hipBindTexture(nullptr, Texture, nullptr, 4)));
  // CHECK:      hipBindTexture failed: Hipshot does not support texture references; use
  // CHECK-NEXT: hipErrorNotSupported
  hipLaunchCooperativeKernelMultiDevice(nullptr, 2, 0);
  puts(hipGetErrorName(hipGetLastError()));
  // CHECK-NEXT: does not support grids that span devices
  // CHECK-NEXT: hipErrorNotSupported
}
