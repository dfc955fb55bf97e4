// RUN: hipshot --offload-host-only -O0 -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=@__hipRegister
#include <hip/hip_runtime.h>

// Names are spelt as every device spells them.
// CHECK-DAG: c"caf_C3_A9\00"
// Registration precedes the user's constructors, which may launch.
// CHECK-DAG: @llvm.global_ctors = {{.*}} { i32 100, ptr @__hip_module_ctor, ptr null }

// CHECK: call void @hipshotRegisterKernel(ptr %0, ptr @"caf\C3\A9", ptr @hipshot.descriptor)
extern "C" __global__ void café() {}

// CHECK: call void @hipshotRegisterVariable(ptr %0, ptr @Counts, ptr @{{[0-9]+}}, i64 12)
__device__ int Counts[3];

// CHECK: call void @hipshotRegisterManagedVariable(ptr %0, ptr @Total, ptr @Total.managed, ptr @{{[0-9]+}}, i64 8, i32 8)
__managed__ double Total = 1;

// CHECK: call ptr @hipshotRegisterImage(ptr @__hip_fatbin_wrapper)
// CHECK: call void @hipshotUnregisterImage(
