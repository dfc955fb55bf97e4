; RUN: %opt -passes=hipshot-spirv-halves -S %s | FileCheck %s

target triple = "spirv64"

; With constant operands, each expansion folds to its result as it is built.

; CHECK-LABEL: @tie_to_even(
; CHECK-NEXT: ret half 0xH6800{{$}}
define half @tie_to_even() {
  %r = fadd half 0xH6800, 0xH3C00
  ret half %r
}

; CHECK-LABEL: @largest(
; CHECK-NEXT: ret half 0xH7BFF{{$}}
define half @largest() {
  %r = fptrunc float 65519.0 to half
  ret half %r
}

; CHECK-LABEL: @overflow(
; CHECK-NEXT: ret half 0xHFC00{{$}}
define half @overflow() {
  %r = fptrunc float -65520.0 to half
  ret half %r
}

; CHECK-LABEL: @subnormal(
; CHECK-NEXT: ret half 0xH0002{{$}}
define half @subnormal() {
  %r = fmul half 0xH0003, 0xH3800
  ret half %r
}

; CHECK-LABEL: @just_above_a_tie(
; CHECK-NEXT: ret half 0xH3C01{{$}}
define half @just_above_a_tie() {
  %r = fptrunc double 0x3FF0020000000001 to half
  ret half %r
}

; CHECK-LABEL: @widen_subnormal(
; CHECK-NEXT: ret float 0xBE70000000000000{{$}}
define float @widen_subnormal() {
  %r = fpext half 0xH8001 to float
  ret float %r
}

; CHECK-LABEL: @bfloat_rounds_up(
; CHECK-NEXT: ret bfloat 0xR4382{{$}}
define bfloat @bfloat_rounds_up() {
  %r = fptrunc float 259.0 to bfloat
  ret bfloat %r
}

; CHECK-LABEL: @nan_is_unordered(
; CHECK-NEXT: ret i1 true{{$}}
define i1 @nan_is_unordered() {
  %r = fcmp uno bfloat 0xR7FC0, 0xR0000
  ret i1 %r
}

; CHECK-LABEL: @memory(
; CHECK-NEXT: load i16
; CHECK-NEXT: xor i16 {{.*}}, -32768
; CHECK-NEXT: store i16
define void @memory(ptr %p) {
  %x = load half, ptr %p
  %negated = fneg half %x
  store half %negated, ptr %p
  ret void
}
