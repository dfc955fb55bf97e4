; RUN: %opt -passes=hipshot-fold-math -S %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare double @__nv_pow(double, double)
declare double @__nv_powi(double, i32)
declare double @__nv_log(double)
declare float @__nv_powf(float, float)

define internal double @power(double %base, i32 %exponent) {
  %wide = sitofp i32 %exponent to double
  %result = call double @__nv_pow(double %base, double %wide)
  ret double %result
}

; CHECK-LABEL: @through_wrapper(
; CHECK-NEXT:    ret double 1.250000e-01
define double @through_wrapper() {
  %result = call double @power(double 0.5, i32 3)
  ret double %result
}

; CHECK-LABEL: @nested(
; CHECK-NEXT:    ret double 1.024000e+03
define double @nested() {
  %eight = call double @__nv_pow(double 2.0, double 3.0)
  %ten = fadd double %eight, 2.0
  %result = call double @__nv_pow(double 2.0, double %ten)
  ret double %result
}

; CHECK-LABEL: @square(
; CHECK-NEXT:    fmul double %x, %x
define double @square(double %x) {
  %result = call double @__nv_powi(double %x, i32 2)
  ret double %result
}

; Two multiplications would round twice.
; CHECK-LABEL: @cube(
; CHECK-NEXT:    call double @__nv_pow
define double @cube(double %x) {
  %result = call double @__nv_pow(double %x, double 3.0)
  ret double %result
}

; What an invalid operand gives is the library's to say.
; CHECK-LABEL: @invalid(
; CHECK-NEXT:    call double @__nv_log
define double @invalid() {
  %result = call double @__nv_log(double -1.0)
  ret double %result
}

; CHECK-LABEL: @fast(
; CHECK:         @llvm.nvvm.lg2.approx
; CHECK:         @llvm.nvvm.ex2.approx
define float @fast(float %x, float %y) {
  %result = call fast float @__nv_powf(float %x, float %y)
  ret float %result
}

; The approximation is wrong for infinities.
; CHECK-LABEL: @not_finite(
; CHECK-NEXT:    call afn float @__nv_powf
define float @not_finite(float %x, float %y) {
  %result = call afn float @__nv_powf(float %x, float %y)
  ret float %result
}

; CHECK-LABEL: @magnitude(
; CHECK-NEXT:    call float @llvm.fabs.f32(float %x)
define float @magnitude(float %x) {
  %result = call float @llvm.nvvm.fabs.f32(float %x)
  ret float %result
}

; CHECK-LABEL: @unoptimised(
; CHECK-NEXT:    call double @__nv_pow
define double @unoptimised() noinline optnone {
  %result = call double @__nv_pow(double 2.0, double 3.0)
  ret double %result
}
