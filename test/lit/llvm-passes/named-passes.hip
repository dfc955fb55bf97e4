// Each pass can be picked out by its name, wherever it runs.
// DEFINE: %{for} = hipshot -O2 --offload-device-only -S %s -o %t.out

// RUN: %{for} --offload-arch=sm_90 -mllvm -print-after=hipshot-entry-wait 2>&1 | FileCheck %s -DPASS=hipshot-entry-wait --check-prefix=ONE
// RUN: %{for} --offload-arch=spirv64 -mllvm -print-after=hipshot-spirv-parameters 2>&1 | FileCheck %s -DPASS=hipshot-spirv-parameters --check-prefix=ONE
// RUN: hipshot --offload-arch=spirv64 --offload-device-only -S -emit-llvm -O2 -Xclang -disable-llvm-passes %s -o %t.ll
// RUN: %opt -passes='default<O2>' -print-after=hipshot-tables -S %t.ll -o %t.optimized.ll 2>&1 | FileCheck %s -DPASS=hipshot-tables --check-prefix=ONE
// RUN: hipshot-spirv %t.optimized.ll -o %t.spv -print-after=hipshot-spirv-casts -filter-print-funcs=lookUp 2>&1 | FileCheck %s -DPASS=hipshot-spirv-casts --check-prefix=ONE
// ONE-NOT: IR Dump
// ONE: *** IR Dump After [[PASS]] on
// ONE: define {{.*}}@lookUp(
// ONE-NOT: IR Dump

// The facts and the tables share one trace of the kernel. The optimiser then
// changes the variant, which is traced again.
// RUN: %{for} --offload-arch=gfx950 -mllvm -hipshot-debug=hipshot-tables,hipshot-pointer-trace 2>&1 | FileCheck %s --check-prefix=DEBUG --match-full-lines
// DEBUG: tracing lookUp
// DEBUG-NEXT: tracing _Z5greetv
// DEBUG-NEXT: hipshot-tables: '{{.*}}' has {{[0-9]+}} instructions
// DEBUG-NEXT: lookUp has 1 tables, read in 1 functions
// DEBUG-NEXT: tracing lookUp__tables
// DEBUG-NEXT: _Z5greetv is obstructed by {{.*}}
// DEBUG-NEXT: hipshot-tables: '{{.*}}' now has {{[0-9]+}}
// DEBUG-NEXT: tracing lookUp__tables

// RUN: %{for} --offload-arch=spirv64 -mllvm -hipshot-stats 2>&1 | FileCheck %s --check-prefixes=STATS,TOOL
// RUN: %opt -hipshot-stats -passes='default<O2>' -disable-output %t.ll 2>&1 | FileCheck %s --check-prefix=STATS
// STATS: 1 hipshot-tables{{ +}}- Number of variants created
// TOOL: hipshot-spirv-services{{ +}}- Number of printf calls lowered

// Assertions are compiled in.
// RUN: grep -q "only a kernel with a layout can be traced" %hipshot_plugin
#include <hip/hip_runtime.h>

extern "C" __global__ void lookUp(const int *Table, int *Out) {
  for (int Index = 0; Index < Table[0]; ++Index)
    Out[Index] += Table[threadIdx.x];
}

__global__ void greet() { printf("hello\n"); }
