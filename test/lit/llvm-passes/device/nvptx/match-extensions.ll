; RUN: %opt -passes=hipshot-match-extensions -S %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare void @use(i64, i64, i64)

; CHECK-LABEL: @both_ways(
; CHECK:         %first = sext i32 %i
; CHECK:         %third = sext i32 %later
define void @both_ways(i32 %i) {
  %first = zext nneg i32 %i to i64
  %second = sext i32 %i to i64
  %later = add nuw nsw i32 %i, 2
  %third = zext nneg i32 %later to i64
  call void @use(i64 %first, i64 %second, i64 %third)
  ret void
}

; The first may be negative, and the sum may pass the largest signed value.
; CHECK-LABEL: @not_the_same(
; CHECK:         %first = zext i32 %i
; CHECK:         %third = zext nneg i32 %later
define void @not_the_same(i32 %i) {
  %first = zext i32 %i to i64
  %second = sext i32 %i to i64
  %later = add nuw i32 %i, 2
  %third = zext nneg i32 %later to i64
  call void @use(i64 %first, i64 %second, i64 %third)
  ret void
}
