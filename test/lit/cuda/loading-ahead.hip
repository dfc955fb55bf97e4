// A driver's load waits for queued work, which may be waiting for the program.
// So nothing is loaded ahead of its use until that work has been waited for.
// RUN: hipshot -O2 --offload-arch=sm_90 %s -o %t
// RUN: %with_double %t | FileCheck %s
#include "Inputs/show.h"

extern "C" __global__ void unused() {}

int main() {
  void *Block;
  hipLaunchHostFunc(nullptr, [](void *) {}, nullptr);
  hipMalloc(&Block, 64);
  hipMemsetAsync(Block, 0, 64);
  puts("busy");
  // CHECK-NOT: load cubin
  // CHECK:     : fill 64x1
  // CHECK-NOT: load cubin
  // CHECK:     {{^}}busy

  hipDeviceSynchronize();
  hipMalloc(&Block, 64);
  puts("idle");
  // CHECK: load cubin
  // CHECK: {{^}}idle
}
