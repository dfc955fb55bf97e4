// Bursts reach the driver as graphs. Where a run ends depends on the clock, but
// each launch arrives once, in order, with its own grid and arguments.
// RUN: hipshot -O2 --offload-arch=sm_90 %s -o %t
// DEFINE: %{follow} = python3 %S/Inputs/follow-launches.py
// RUN: %with_double %t | %{follow} | FileCheck %s
// CHECK: 12800 launches in order
// CHECK-NEXT: graphs of several kernels: True
// CHECK-NEXT: chained edges: True

// The driver may refuse any step of gathering, and no launch is lost.
// RUN: %with_double FAKE_CUDA_FAIL=cuGraphInstantiateWithFlags:2 %t | %{follow} | FileCheck %s --check-prefix=DIRECT
// RUN: %with_double FAKE_CUDA_FAIL=cuGraphLaunch:2 %t | %{follow} | FileCheck %s --check-prefix=DIRECT
// RUN: %with_double FAKE_CUDA_FAIL=cuGraphExecKernelNodeSetParams:1:50 %t | %{follow} | FileCheck %s
// RUN: %with_double HIPSHOT_BATCH=0 %t | %{follow} | FileCheck %s --check-prefix=DIRECT
// DIRECT: 12800 launches in order
// DIRECT-NEXT: graphs of several kernels: False

// A sanitized runtime may be too slow to gather.
// RUN: %with_double %asan %t | %{follow} | FileCheck %s --check-prefix=ORDER
// RUN: %with_double %tsan %t | %{follow} | FileCheck %s --check-prefix=ORDER
// ORDER: 12800 launches in order
#include <hip/hip_runtime.h>

extern "C" __global__ void step(int Number, int *Out) { *Out += Number; }

int main() {
  int *Out, Number = 0;
  hipMalloc(&Out, sizeof *Out);
  for (int Burst = 0; Burst != 200; ++Burst) {
    for (int I = 0; I != 64; ++I, ++Number)
      step<<<1 + Number % 5, 1>>>(Number, Out);
    if (hipDeviceSynchronize() != hipSuccess)
      return 1;
  }
}
