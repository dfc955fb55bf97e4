; RUN: %opt -passes=hipshot-spirv-control-flow -S %s | FileCheck %s --implicit-check-not=dead

target triple = "spirv64"

; CHECK-LABEL: @order(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %first
; CHECK:      first:
; CHECK:      second:
; CHECK-NEXT:   ret void
define void @order(i1 %c) {
entry:
  br i1 %c, label %first, label %first
second:
  unreachable
dead:
  br label %second
first:
  br label %second
}
