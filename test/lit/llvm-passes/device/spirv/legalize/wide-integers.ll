; RUN: %opt -passes=hipshot-spirv-wide-integers -S %s | FileCheck %s

target triple = "spirv64"

; With constant operands, each expansion folds to its result as it is built.

; CHECK-LABEL: @carry(
; CHECK-NEXT: ret i128 18446744073709551616{{$}}
define i128 @carry() {
  %r = add i128 18446744073709551615, 1
  ret i128 %r
}

; CHECK-LABEL: @borrow(
; CHECK-NEXT: ret i192 -1{{$}}
define i192 @borrow() {
  %r = sub i192 0, 1
  ret i192 %r
}

; CHECK-LABEL: @shift_across_limbs(
; CHECK-NEXT: ret i128 27670116110564327424{{$}}
define i128 @shift_across_limbs() {
  %r = shl i128 3, 63
  ret i128 %r
}

; CHECK-LABEL: @shift_in_sign(
; CHECK-NEXT: ret i192 -1{{$}}
define i192 @shift_in_sign() {
  %r = ashr i192 -256, 130
  ret i192 %r
}

; CHECK-LABEL: @only_top_limb_is_signed(
; CHECK-NEXT: ret i1 true{{$}}
define i1 @only_top_limb_is_signed() {
  %r = icmp slt i128 1, 18446744073709551615
  ret i1 %r
}

; CHECK-LABEL: @product(
; CHECK-NOT: i128
; CHECK:     @_Z6mul_himm(i64 %a, i64 %b)
; CHECK-NOT: i128
; CHECK:     ret void
define void @product(ptr %p, i64 %a, i64 %b) {
  %left = zext i64 %a to i128
  %right = zext i64 %b to i128
  %r = mul i128 %left, %right
  store i128 %r, ptr %p
  ret void
}

; Two loads could tear, so this is left for the checker to refuse.
; CHECK-LABEL: @atomic(
; CHECK-NEXT: load atomic i128
define i128 @atomic(ptr %p) {
  %r = load atomic i128, ptr %p monotonic, align 16
  ret i128 %r
}
