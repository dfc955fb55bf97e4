// A stub is stores at fixed offsets and one call, with no array of pointers.
// RUN: hipshot --offload-host-only -O2 -fno-discard-value-names -S -emit-llvm %s -o - | FileCheck %s \
// RUN:   --implicit-check-not=hipLaunchKernel --implicit-check-not=__hipPop --implicit-check-not='alloca ptr'
// RUN: hipshot --offload-host-only -O0 -fno-discard-value-names -S -emit-llvm %s -o - | FileCheck %s --check-prefix=O0 \
// RUN:   --implicit-check-not=hipLaunchKernel --implicit-check-not=kernel_args
#include <hip/hip_runtime.h>

// Version, block size, layout hash, name, slots, their count, runtime state.
// CHECK-DAG: [[SLOTS:@hipshot.arguments[.0-9]*]] = {{.*}} [i32 0, i32 4, i32 8, i32 8, i32 16, i32 8]
// CHECK-DAG: [[DESCRIPTOR:@hipshot.descriptor[.0-9]*]] = private global {{.*}} { i32 1, i32 24, i64 {{.*}}, ptr [[SLOTS]], i64 3, ptr null }

// CHECK:      define {{.*}}__device_stub__scalars
// CHECK-NEXT: entry:
// CHECK-NEXT:   %block = alloca [24 x i8], align 16
// CHECK-NEXT:   store i32 %Count, ptr %block
// CHECK-NEXT:   [[PADDING:%.*]] = getelementptr inbounds nuw i8, ptr %block, i64 4
// CHECK-NEXT:   store i32 0, ptr [[PADDING]]
// CHECK-NEXT:   [[AT8:%.*]] = getelementptr inbounds nuw i8, ptr %block, i64 8
// CHECK-NEXT:   store ptr %Out, ptr [[AT8]]
// CHECK-NEXT:   [[AT16:%.*]] = getelementptr inbounds nuw i8, ptr %block, i64 16
// CHECK-NEXT:   store double %Scale, ptr [[AT16]]
// CHECK-NEXT:   call void @hipshotLaunch(ptr nonnull [[DESCRIPTOR]], ptr nonnull %block)
// CHECK-NEXT:   ret void
// O0-LABEL: define {{.*}}__device_stub__scalars
// O0:         store i32 %{{.*}}, ptr %block, align 16
// O0:         call void @hipshotLaunch(
// O0-NEXT:    br label
__global__ void scalars(int Count, float *Out, double Scale) {}

struct Padded {
  int Small;
  long Big;
};

// Padding inside a struct is zeroed too, so that equal launches have equal blocks.
// CHECK-LABEL: define {{.*}}__device_stub__padded
// CHECK:         store i32 %Value.coerce0, ptr %block
// CHECK:         store i32 0, ptr
// CHECK:         store i64 %Value.coerce1, ptr
// CHECK-NEXT:    call void @hipshotLaunch(
__global__ void padded(Padded Value) {}

// CHECK-LABEL: define {{.*}}__device_stub__wide
// CHECK:         %block = alloca [32 x i8]
// CHECK:         [[AT16:%.*]] = getelementptr inbounds nuw i8, ptr %block, i64 16
// CHECK-NEXT:    store i128 {{.*}}, ptr [[AT16]]
__global__ void wide(char, __int128 Value) {}
