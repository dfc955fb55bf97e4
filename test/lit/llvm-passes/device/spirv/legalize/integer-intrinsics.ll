; RUN: %opt -passes=hipshot-spirv-intrinsics -S %s | FileCheck %s

target triple = "spirv64"

; With constant operands, each expansion folds to its result as it is built.

; CHECK-LABEL: @signed_overflow(
; CHECK-NEXT: ret { i8, i1 } { i8 -56, i1 true }{{$}}
define { i8, i1 } @signed_overflow() {
  %r = call { i8, i1 } @llvm.sadd.with.overflow(i8 100, i8 100)
  ret { i8, i1 } %r
}

; CHECK-LABEL: @product_fits(
; CHECK-NEXT: ret { i64, i1 } { i64 -15, i1 false }{{$}}
define { i64, i1 } @product_fits() {
  %r = call { i64, i1 } @llvm.smul.with.overflow(i64 -3, i64 5)
  ret { i64, i1 } %r
}

; CHECK-LABEL: @saturate_down(
; CHECK-NEXT: ret i33 -4294967296{{$}}
define i33 @saturate_down() {
  %r = call i33 @llvm.ssub.sat(i33 -4294967295, i33 9)
  ret i33 %r
}

; CHECK-LABEL: @saturate_shift(
; CHECK-NEXT: ret i8 127{{$}}
define i8 @saturate_shift() {
  %r = call i8 @llvm.sshl.sat(i8 33, i8 2)
  ret i8 %r
}

; CHECK-LABEL: @funnel(
; CHECK-NEXT: ret i24 31{{$}}
define i24 @funnel() {
  %r = call i24 @llvm.fshl(i24 1, i24 -1, i24 28)
  ret i24 %r
}

; CHECK-LABEL: @swap_bytes(
; CHECK-NEXT: ret i48 1{{$}}
define i48 @swap_bytes() {
  %r = call i48 @llvm.bswap(i48 u0x010000000000)
  ret i48 %r
}

; CHECK-LABEL: @reverse_bits(
; CHECK-NEXT: ret i5 6{{$}}
define i5 @reverse_bits() {
  %r = call i5 @llvm.bitreverse(i5 12)
  ret i5 %r
}

; CHECK-LABEL: @three_way(
; CHECK-NEXT: ret i2 -1{{$}}
define i2 @three_way() {
  %r = call i2 @llvm.ucmp(i32 1, i32 -1)
  ret i2 %r
}

; CHECK-LABEL: @leading_zeros(
; CHECK: [[COUNT:%.*]] = call spir_func i32 @_Z3clzj(
; CHECK: sub i32 [[COUNT]], 8
define i24 @leading_zeros(i24 %x) {
  %r = call i24 @llvm.ctlz(i24 %x, i1 true)
  ret i24 %r
}
