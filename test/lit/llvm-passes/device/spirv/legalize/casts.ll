; RUN: %opt -passes=hipshot-spirv-casts,dce -S %s | FileCheck %s

target triple = "spirv64"

; CHECK-LABEL: @low_byte(
; CHECK-NEXT: [[WORD:%.*]] = trunc i64 %x to i32
; CHECK-NEXT: and i32 [[WORD]], 255
define i32 @low_byte(i64 %x) {
  %byte = trunc i64 %x to i8
  %word = zext i8 %byte to i32
  ret i32 %word
}

; CHECK-LABEL: @signed_low_byte(
; CHECK-NEXT: [[HIGH:%.*]] = shl i32 %x, 24
; CHECK-NEXT: ashr i32 [[HIGH]], 24
define i32 @signed_low_byte(i32 %x) {
  %byte = trunc i32 %x to i8
  %word = sext i8 %byte to i32
  ret i32 %word
}

; CHECK-LABEL: @chain(
; CHECK-NEXT: sext i8 %x to i16
; CHECK-NEXT: ret
define i16 @chain(i8 %x) {
  %long = sext i8 %x to i64
  %word = trunc i64 %long to i32
  %short = trunc i32 %word to i16
  ret i16 %short
}
