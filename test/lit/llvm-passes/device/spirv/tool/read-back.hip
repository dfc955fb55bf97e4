// SPIRV-LLVM-Translator, which most OpenCL drivers use, reads our modules back.
// RUN: hipshot --offload-arch=spirv64 --offload-device-only -O2 %s -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
// RUN: %cpu_device/bin/llvm-spirv-19 -r --spirv-target-env=CL2.0 %t.spv -o %t.bc
// RUN: llvm-dis %t.bc -o - | FileCheck %s --implicit-check-not=i24
#include <hip/hip_runtime.h>

// SPIRV: OpDecorate {{.*}} FuncParamAttr NoAlias

// The general kernel promises nothing, and its variant marks the table.
// CHECK-DAG: define {{.*}}spir_kernel void @lookUp({{[^,]*}})
// CHECK-DAG: define {{.*}}spir_kernel void @lookUp{{.+}}({{.*}}ptr addrspace(1) noalias {{.*}}readonly
extern "C" __global__ void lookUp(const float *Table, float *Out, int Count) {
  for (int I = 0; I < Count; ++I)
    Out[I] = Table[0] * I;
}

struct __attribute__((packed)) Three {
  unsigned Low : 10, High : 14;
};

// CHECK-DAG: call {{.*}} @_Z12get_local_idj(i32 0)
// CHECK-DAG: call {{.*}} @_Z3sinf(
// CHECK-DAG: call {{.*}} @_Z25atomic_fetch_add_explicit
// CHECK-DAG: call {{.*}} @_Z22atomic_work_item_fence{{.*}}(i32 3,
extern "C" __global__ void builtins(Three *Fields, float *Angles, int *Count) {
  Fields[threadIdx.x].High += 3;
  *Angles = sinf(*Angles);
  __threadfence();
  atomicAdd(Count, 1);
}
