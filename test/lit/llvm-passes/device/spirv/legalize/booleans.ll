; RUN: %opt -passes=hipshot-spirv-booleans -S %s | FileCheck %s

target triple = "spirv64"

; With constant operands, each expansion folds to its result as it is built.

; CHECK-LABEL: @true_is_negative(
; CHECK-NEXT: ret i1 true{{$}}
define i1 @true_is_negative() {
  %r = icmp slt i1 true, false
  ret i1 %r
}

; CHECK-LABEL: @sum_wraps(
; CHECK-NEXT: ret i1 false{{$}}
define i1 @sum_wraps() {
  %r = add i1 true, true
  ret i1 %r
}

; CHECK-LABEL: @to_float(
; CHECK-NEXT: ret float -1.000000e+00{{$}}
define float @to_float() {
  %r = sitofp i1 true to float
  ret float %r
}

; Logic stays as it is.
; CHECK-LABEL: @memory(
; CHECK: load i8
; CHECK: xor i1
; CHECK: store i8
define void @memory(ptr %p) {
  %x = load i1, ptr %p
  %flipped = xor i1 %x, true
  store i1 %flipped, ptr %p
  ret void
}
