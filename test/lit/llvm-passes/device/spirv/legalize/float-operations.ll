; RUN: %opt -passes=hipshot-spirv-intrinsics -S %s | FileCheck %s

target triple = "spirv64"

; With constant operands, an expansion folds to its result as it is built.

; CHECK-LABEL: @negative_subnormal(
; CHECK-NEXT: ret i1 true{{$}}
define i1 @negative_subnormal() {
  %r = call i1 @llvm.is.fpclass(half 0xH8001, i32 16)
  ret i1 %r
}

; CHECK-LABEL: @infinity_is_no_nan(
; CHECK-NEXT: ret i1 false{{$}}
define i1 @infinity_is_no_nan() {
  %r = call i1 @llvm.is.fpclass(double 0x7FF0000000000000, i32 3)
  ret i1 %r
}

; CHECK-LABEL: @saturate(
; CHECK-NEXT: ret i32 2147483647{{$}}
define i32 @saturate() {
  %r = call i32 @llvm.fptosi.sat(float 0x41E0000000000000)
  ret i32 %r
}

declare float @erff(float)
declare double @erf(double)

; CHECK-LABEL: @builtins(
; CHECK-NEXT: @_Z4fminff(
; CHECK-NEXT: @_Z4powndi(
; CHECK-NEXT: @_Z4fmoddd(
; CHECK-NEXT: @_Z3erff(
; CHECK-NEXT: @_Z3erfd(
; CHECK-NEXT: fpext half
; CHECK-NEXT: @_Z4sqrtf(
; CHECK-NEXT: fptrunc float
define void @builtins(half %h, float %f, double %d) {
  call float @llvm.minnum(float %f, float %f)
  call double @llvm.powi(double %d, i32 3)
  frem double %d, %d
  call float @erff(float %f)
  call double @erf(double %d)
  call half @llvm.sqrt(half %h)
  ret void
}
