// With -g, SPIR-V has source lines, every driver runs it, and a fault gives them.
// RUN: %compile -g -O3 --offload-device-only -S %s -o - | FileCheck %s --check-prefix=SPIRV --implicit-check-not=line_mark
// RUN: %compile -g -g0 -O3 --offload-device-only -S %s -o - | not grep -E 'OpLine|DebugInfo'
// RUN: %compile -g -O0 %s -o %t.0 && %compile -g -O3 -fgpu-rdc -c %s -o %t.o && %compile -fgpu-rdc %t.o -o %t.3
// RUN: %on_pocl %t.0 && %on_intel %t.0 && %on_mesa %t.0
// RUN: ulimit -c 0; not --crash %on_pocl %t.0 crash 2>&1 | FileCheck %s
// RUN: ulimit -c 0; not --crash %on_pocl %t.3 crash 2>&1 | FileCheck %s
// Functions that stay apart from their kernels have lines too.
// RUN: %compile -g -O3 --offload-device-only %root/test/programs/cases/lower-huge-switch.hip -o %t.spv
#include "check.h"

// SPIRV: OpExtInstImport "OpenCL.DebugInfo.100"
// SPIRV: [[FILE:%[0-9]+]] = OpString "{{/.*}}lines.hip"
// SPIRV: DebugInlinedAt
// CHECK: hipshot: the kernel turn(unsigned int*, unsigned int*) wrote to the invalid address
__device__ void put(unsigned *to, unsigned value) {
  // SPIRV: OpLine [[FILE]] [[#@LINE+2]] 7
  // CHECK-NEXT: in put at {{.*}}lines.hip:[[#@LINE+1]]{{$}}
  *to = value;
}

__global__ void turn(unsigned *cells, unsigned *last) {
  __shared__ unsigned tile[4];
  tile[threadIdx.x] = cells[threadIdx.x];
  __syncthreads();
  cells[threadIdx.x] = tile[3 - threadIdx.x];
  if (threadIdx.x == 3)
    // CHECK-NEXT: in turn at {{.*}}lines.hip:[[#@LINE+1]]{{$}}
    put(last, tile[1]);
}
// CHECK-NOT: in

int main(int count, char **) {
  DeviceArray<unsigned> cells(Values{1, 2, 3, 4}), last(1);
  turn<<<1, 4>>>(cells.get(), count == 1 ? last.get() : nullptr);
  expectEqual("cells", cells.read(), Values{4, 3, 2, 1});
  expectEqual("last", last.read(), Values{2});
  return finish();
}
