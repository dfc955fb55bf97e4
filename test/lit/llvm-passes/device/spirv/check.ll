; RUN: not %opt -passes=hipshot-spirv-check -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=error:

target triple = "spirv64"

declare float @_Z3sinf(float)
declare <4 x i32> @_Z16sub_group_balloti(i32)

define void @subset(ptr addrspace(1) %p) {
  %x = load float, ptr addrspace(1) %p
  %y = call float @_Z3sinf(float %x)
  %lanes = call <4 x i32> @_Z16sub_group_balloti(i32 1)
  %first = extractelement <4 x i32> %lanes, i32 0
  ret void
}

; CHECK: error: {{.*}} odd_width {{.*}} type 'i24' is not supported
define void @odd_width(ptr %p) {
  %x = load i24, ptr %p
  ret void
}

; CHECK: error: {{.*}} aggregate {{.*}} type '{ i32 }' is not supported
define void @aggregate(ptr %p) {
  store { i32 } zeroinitializer, ptr %p
  ret void
}

; CHECK: error: {{.*}} intrinsic {{.*}} 'llvm.bitreverse.i32' is not supported
define i32 @intrinsic(i32 %x) {
  %r = call i32 @llvm.bitreverse(i32 %x)
  ret i32 %r
}

; CHECK: error: {{.*}} expression {{.*}} constant address is not supported
define ptr @expression() {
  ret ptr inttoptr (i64 8 to ptr)
}

; CHECK: error: {{.*}} instruction {{.*}} 'unreachable' is not supported
define void @instruction() {
  unreachable
}
