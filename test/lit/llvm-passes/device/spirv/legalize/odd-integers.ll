; RUN: %opt -passes=hipshot-spirv-odd-integers -S %s | FileCheck %s

target triple = "spirv64"

; With constant operands, each expansion folds to its result as it is built.

; CHECK-LABEL: @signed_division(
; CHECK-NEXT: ret i33 -4{{$}}
define i33 @signed_division() {
  %r = sdiv i33 -9, 2
  ret i33 %r
}

; CHECK-LABEL: @signed_order(
; CHECK-NEXT: ret i1 true{{$}}
define i1 @signed_order() {
  %r = icmp slt i4 -8, 7
  ret i1 %r
}

; CHECK-LABEL: @extend(
; CHECK-NEXT: ret i64 -2{{$}}
define i64 @extend() {
  %r = sext i24 -2 to i64
  ret i64 %r
}

; The fourth byte belongs to a neighbour.
; CHECK-LABEL: @three_bytes(
; CHECK:     load i16, ptr %p, align 4
; CHECK:     load i8, {{.*}} align 2
; CHECK:     [[SUM:%.*]] = add i32
; CHECK:     and i32 [[SUM]], 16777215
; CHECK:     store i16
; CHECK:     store i8
; CHECK-NOT: store
define void @three_bytes(ptr %p) {
  %x = load i24, ptr %p, align 4
  %next = add i24 %x, 1
  store i24 %next, ptr %p, align 4
  ret void
}
