; RUN: %opt -passes=hipshot-widen-copies -S %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL:   @vectors(
; CHECK-COUNT-2:   load <4 x i32>
; CHECK-COUNT-2:   store <4 x i32>
define void @vectors(ptr align 16 %to, ptr align 16 %from) {
  call void @llvm.memmove(ptr align 16 %to, ptr align 16 %from, i64 32, i1 false)
  ret void
}

; CHECK-LABEL:   @lesser_alignment(
; CHECK-COUNT-4:   load i32, {{.*}}, align 4
; CHECK-COUNT-4:   store i32 {{.*}}, align 4
define void @lesser_alignment(ptr %to, ptr %from) {
  call void @llvm.memcpy(ptr align 16 %to, ptr align 4 %from, i64 16, i1 false)
  ret void
}

; CHECK-LABEL:   @odd_length(
; CHECK-COUNT-3:   load i16
; CHECK-COUNT-3:   store i16
; CHECK-NEXT:      ret void
define void @odd_length(ptr %to, ptr %from) {
  call void @llvm.memcpy(ptr align 8 %to, ptr align 8 %from, i64 6, i1 false)
  ret void
}

; Each part would take a register.
; CHECK-LABEL: @too_many_parts(
; CHECK-NEXT:    call void @llvm.memcpy
define void @too_many_parts(ptr %to, ptr %from) {
  call void @llvm.memcpy(ptr %to, ptr %from, i64 33, i1 false)
  ret void
}

; Plain loads and stores could be removed.
; CHECK-LABEL: @volatile(
; CHECK-NEXT:    call void @llvm.memcpy
define void @volatile(ptr %to, ptr %from) {
  call void @llvm.memcpy(ptr align 16 %to, ptr align 16 %from, i64 16, i1 true)
  ret void
}
