// Gathering freezes no limit, occupancy counts on the
// shared memory that a launch would get, and a thread keeps its own context.
// RUN: hipshot -O2 --offload-arch=sm_90 %s -o %t
// RUN: %with_double %t 2>&1 | FileCheck %s

// RUN: hipshot -O2 --offload-arch=sm_90 %root/test/programs/cases/nvidia-context-current.hip -o %t.context
// RUN: %with_double %t.context | FileCheck %s --check-prefix=CONTEXT
// CONTEXT: {{^}}PASS
#include "Inputs/show.h"

extern "C" __global__ void tick(int *Cell) { ++*Cell; }

int main() {
  unbuffer();
  int *Cell;
  hipMalloc(&Cell, sizeof *Cell);

  auto Repeat = [&](int Times) {
    while (Times--) {
      tick<<<1, 1>>>(Cell);
      hipStreamSynchronize(nullptr);
    }
  };
  Repeat(200);
  hipDeviceSetLimit(hipLimitStackSize, 4096);
  Repeat(20);
  // CHECK:     instantiate graph
  // CHECK:     set limit 0 to 4096
  // CHECK-NOT: stack 1024
  // CHECK:     stack 4096
  // CHECK-NOT: stack 1024

  int Fitting = 0, TooLarge = 1;
  hipOccupancyMaxActiveBlocksPerMultiprocessor(&Fitting, tick, 64, 64 << 10);
  hipOccupancyMaxActiveBlocksPerMultiprocessor(&TooLarge, tick, 64, 1 << 20);
  printf("blocks: %d, %d\n", Fitting, TooLarge);
  // CHECK: blocks: 3, 0
}
