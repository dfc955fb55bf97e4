// gdb stops at a kernel's source line.
// REQUIRES: gdb
// RUN: %compile -g -O0 %s -o %t
// DEFINE: %{gdb} = gdb -nx -batch -ex 'break gdb.hip:%(line+10)' -ex run -ex continue -ex backtrace %t
// RUN: %on_pocl %{gdb} 2>&1 | FileCheck %s
// RUN: %on_intel %{gdb} 2>&1 | FileCheck %s
#include "check.h"

// Until the kernel is loaded, the breakpoint rests on the next line of host code.
// CHECK: hit Breakpoint 1
// CHECK: #0 {{.*}}add {{.*}}gdb.hip:[[#@LINE+3]]
// CHECK: #1 {{.*}}count {{.*}}gdb.hip:[[#@LINE+5]]
__device__ void add(unsigned *to, unsigned value) {
  *to += value; // The breakpoint.
}

__global__ void count(unsigned *cells) { add(&cells[threadIdx.x], 2); }

int main() {
  DeviceArray<unsigned> cells(4);
  count<<<1, 4>>>(cells.get());
  HIP_OK(hipDeviceSynchronize());
}
