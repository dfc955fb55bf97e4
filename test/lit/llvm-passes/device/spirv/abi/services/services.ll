; RUN: %opt -passes=hipshot-spirv-services -S %s | FileCheck %s

target triple = "spirv64"

@format = private addrspace(4) constant [10 x i8] c"%*d %% %s\00"

declare i32 @printf(ptr addrspace(4), ...)
declare void @__hipshot_assert_fail(ptr addrspace(4), ptr addrspace(4), i32, ptr addrspace(4))

; The format and the third value are strings.
; CHECK-LABEL: @constant_format(
; CHECK: @__hipshot_print(ptr addrspace(4) %{{.+}}, i32 4, i64 9, i1 false)
define spir_kernel void @constant_format(ptr addrspace(4) %text) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format, i32 1, i32 2, ptr addrspace(4) %text)
  ret void
}

; CHECK-LABEL: @variable_format(
; CHECK: [[MASK:%.+]] = call spir_func i64 @__hipshot_find_strings(ptr addrspace(4) %text)
; CHECK: @__hipshot_print({{.*}}, i32 1, i64 [[MASK]], i1 false)
define spir_kernel void @variable_format(ptr addrspace(4) %text) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %text)
  ret void
}

; CHECK-LABEL: @assertions_share_a_report(
; CHECK: failed:
; CHECK: [[LINE:%.+]] = phi i32 [ 10, %first ], [ 20, %second ]
; CHECK: @__hipshot_report_assertion({{.*}} i32 [[LINE]],
; CHECK-NEXT: ret void
define spir_kernel void @assertions_share_a_report(i1 %which, ptr addrspace(4) %s) {
  br i1 %which, label %first, label %second
first:
  call void @__hipshot_assert_fail(ptr addrspace(4) %s, ptr addrspace(4) %s, i32 10, ptr addrspace(4) %s)
  unreachable
second:
  call void @__hipshot_assert_fail(ptr addrspace(4) %s, ptr addrspace(4) %s, i32 20, ptr addrspace(4) %s)
  unreachable
}

; CHECK-LABEL: @nothing_follows_a_trap(
; CHECK-NOT: store
; CHECK: @__hipshot_report_trap()
; CHECK-NEXT: ret void
define spir_kernel void @nothing_follows_a_trap(ptr addrspace(1) %out) {
  call void @llvm.debugtrap()
  store i32 1, ptr addrspace(1) %out
  call void @llvm.trap()
  unreachable
}
