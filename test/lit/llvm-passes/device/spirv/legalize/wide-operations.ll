; RUN: %opt -passes=hipshot-spirv-intrinsics -S %s | FileCheck %s

target triple = "spirv64"

; CHECK-LABEL: @divide(
; CHECK-NOT: {{[su](div|rem) i128}}
; CHECK:     phi i128
; CHECK-NOT: {{[su](div|rem) i128}}
define i128 @divide(i128 %a, i128 %b) {
  %r = srem i128 %a, %b
  ret i128 %r
}

; CHECK-LABEL: @to_float(
; CHECK:      uitofp i64
; CHECK-NEXT: @_Z5ldexpfi(
define float @to_float(i65 %x) {
  %r = uitofp i65 %x to float
  ret float %r
}

; CHECK-LABEL: @to_integer(
; CHECK: fptoui float {{.*}} to i64
; CHECK: shl i128
define i128 @to_integer(float %x) {
  %r = fptosi float %x to i128
  ret i128 %r
}
