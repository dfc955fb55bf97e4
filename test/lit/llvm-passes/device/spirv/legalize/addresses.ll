; RUN: %opt -passes=hipshot-spirv-addresses -S %s | FileCheck %s

target triple = "spirv64"

; CHECK-LABEL: @element(
; CHECK-NEXT: alloca [6 x i64], align 16
; CHECK-NEXT: mul i64 %i, 16
; CHECK-NEXT: [[OFFSET:%.*]] = add i64 {{.*}}, 8
; CHECK-NEXT: getelementptr i8, ptr {{.*}}, i64 [[OFFSET]]
define ptr @element(i64 %i) {
  %pairs = alloca [3 x { ptr, ptr }], align 16
  %second = getelementptr { ptr, ptr }, ptr %pairs, i64 %i, i32 1
  ret ptr %second
}

; CHECK-LABEL: @pointer_in_memory(
; CHECK-NEXT: load i64
; CHECK:      store i64 0
; CHECK:      icmp eq i64 {{.*}}, 0
define i1 @pointer_in_memory(ptr %p) {
  %next = load ptr addrspace(4), ptr %p
  store ptr addrspace(4) null, ptr %p
  %last = icmp eq ptr addrspace(4) %next, null
  ret i1 %last
}

; CHECK-LABEL: @null(
; CHECK-NEXT: ret ptr addrspace(4) null
define ptr addrspace(4) @null() {
  %generic = addrspacecast ptr addrspace(3) null to ptr addrspace(4)
  ret ptr addrspace(4) %generic
}

; CHECK-LABEL: @between_named_spaces(
; CHECK-NEXT: addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
; CHECK-NEXT: addrspacecast ptr addrspace(4) {{.*}} to ptr
define ptr @between_named_spaces(ptr addrspace(1) %p) {
  %private = addrspacecast ptr addrspace(1) %p to ptr
  ret ptr %private
}

; The emitter would write any alignment above 64 wrongly.
; CHECK-LABEL: @over_aligned(
; CHECK-NEXT: [[ROOM:%.*]] = alloca [25 x i64], align 64
; CHECK:      [[SKIP:%.*]] = and i64 {{.*}}, 255
; CHECK-NEXT: getelementptr i8, ptr [[ROOM]], i64 [[SKIP]]
define ptr @over_aligned() {
  %line = alloca i64, align 256
  ret ptr %line
}
