; RUN: %opt -passes=hipshot-spirv-pointer-types -S %s | FileCheck %s

target triple = "spirv64"

; The store has a byte offset already.
; CHECK-LABEL: @choice(
; CHECK:      [[BYTES:%.*]] = getelementptr i8, ptr %local, i64 0
; CHECK-NEXT: %either = select i1 %c, ptr [[BYTES]], ptr %p
; CHECK-NEXT: [[ADDRESS:%.*]] = getelementptr i8, ptr %either, i64 0
; CHECK-NEXT: load float, ptr [[ADDRESS]]
; CHECK-NEXT: %next = getelementptr
; CHECK-NEXT: store float %x, ptr %next
define void @choice(i1 %c, ptr %p) {
  %local = alloca i64
  %either = select i1 %c, ptr %local, ptr %p
  %x = load float, ptr %either
  %next = getelementptr i8, ptr %either, i64 4
  store float %x, ptr %next
  ret void
}
