; RUN: split-file %s %t
; DEFINE: %{check} = %opt -passes=hipshot-spirv-check -disable-output
; RUN: %{check} %t/subset.ll
; RUN: not %{check} %t/odd-width.ll 2>&1 | FileCheck %t/odd-width.ll
; RUN: not %{check} %t/aggregate.ll 2>&1 | FileCheck %t/aggregate.ll
; RUN: not %{check} %t/intrinsic.ll 2>&1 | FileCheck %t/intrinsic.ll
; RUN: not %{check} %t/expression.ll 2>&1 | FileCheck %t/expression.ll
; RUN: not %{check} %t/instruction.ll 2>&1 | FileCheck %t/instruction.ll

;--- subset.ll
declare float @_Z3sinf(float)
declare <4 x i32> @_Z16sub_group_balloti(i32)

define void @subset(ptr addrspace(1) %p) {
  %x = load float, ptr addrspace(1) %p
  %y = call float @_Z3sinf(float %x)
  %lanes = call <4 x i32> @_Z16sub_group_balloti(i32 1)
  %first = extractelement <4 x i32> %lanes, i32 0
  ret void
}

;--- odd-width.ll
; CHECK: error: {{.*}} type 'i24' is not supported
define void @odd_width(ptr %p) {
  %x = load i24, ptr %p
  ret void
}

;--- aggregate.ll
; CHECK: error: {{.*}} type '{ i32 }' is not supported
define void @aggregate(ptr %p) {
  store { i32 } zeroinitializer, ptr %p
  ret void
}

;--- intrinsic.ll
; CHECK: error: {{.*}} 'llvm.bitreverse.i32' is not supported
define i32 @intrinsic(i32 %x) {
  %r = call i32 @llvm.bitreverse(i32 %x)
  ret i32 %r
}

;--- expression.ll
; CHECK: error: {{.*}} constant address is not supported
define ptr @expression() {
  ret ptr inttoptr (i64 8 to ptr)
}

;--- instruction.ll
; CHECK: error: {{.*}} 'unreachable' is not supported
define void @instruction() {
  unreachable
}
