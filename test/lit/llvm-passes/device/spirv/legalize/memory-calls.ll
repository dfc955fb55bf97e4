; RUN: %opt -passes=hipshot-spirv-memory-calls -S %s | FileCheck %s --implicit-check-not='call void'

target triple = "spirv64"

; All is read before any is written, as an overlap needs.
; CHECK-LABEL: @short_move(
; CHECK-NEXT: [[ALL:%.*]] = load i96, ptr %from, align 4
; CHECK-NEXT: store i96 [[ALL]], ptr %to, align 1
define void @short_move(ptr %to, ptr %from) {
  call void @llvm.memmove(ptr %to, ptr align 4 %from, i64 12, i1 false)
  ret void
}

; CHECK-LABEL: @short_fill(
; CHECK-NEXT: store i24 65793, ptr %to
; CHECK-NEXT: ret void
define void @short_fill(ptr %to) {
  call void @llvm.memset(ptr %to, i8 1, i64 3, i1 false)
  call void @llvm.memset(ptr %to, i8 1, i64 0, i1 false)
  ret void
}

; CHECK-LABEL: @any_length(
; CHECK: icmp {{.*}}%length
; CHECK: store i8 %byte
define void @any_length(ptr %to, i8 %byte, i64 %length) {
  call void @llvm.memset(ptr %to, i8 %byte, i64 %length, i1 false)
  ret void
}

; CHECK-LABEL: @across_spaces(
; CHECK: icmp ult ptr addrspace(4)
define void @across_spaces(ptr addrspace(1) %to, ptr addrspace(3) %from, i64 %length) {
  call void @llvm.memmove(ptr addrspace(1) %to, ptr addrspace(3) %from, i64 %length, i1 false)
  ret void
}
