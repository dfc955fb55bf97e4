; RUN: %opt -passes=hipshot-spirv-poison -S %s | FileCheck %s

target triple = "spirv64"

; CHECK-LABEL: @flags(
; CHECK-NEXT: add i32 %x, 0
; CHECK-NEXT: fadd float %y, %y
define void @flags(i32 %x, float %y) {
  %sum = add nsw i32 %x, poison
  %real = fadd fast float %y, %y
  ret void
}

; The second amount is in range already.
; CHECK-LABEL: @shifts(
; CHECK-NEXT: [[WRAPPED:%.*]] = and i32 %n, 31
; CHECK-NEXT: shl i32 1, [[WRAPPED]]
; CHECK-NEXT: %small = and i32 %n, 7
; CHECK-NEXT: lshr i32 %far, %small
define i32 @shifts(i32 %n) {
  %far = shl i32 1, %n
  %small = and i32 %n, 7
  %near = lshr i32 %far, %small
  ret i32 %near
}
