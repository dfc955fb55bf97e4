; RUN: %opt -passes=hipshot-array-bounds -S %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

%Inner = type { [3 x ptr], ptr }
%Last = type { ptr, [3 x ptr] }

; CHECK-LABEL: @loaded(
; CHECK:         [[BOUND:%.*]] = icmp ult i64 %i, 3
; CHECK-NEXT:    call void @llvm.assume(i1 [[BOUND]])
define ptr @loaded(ptr %s, i64 %i) {
  %array = getelementptr inbounds %Inner, ptr %s, i32 0, i32 0
  %element = getelementptr inbounds [3 x ptr], ptr %array, i64 0, i64 %i
  %value = load ptr, ptr %element
  ret ptr %value
}

; An address may be one past the end.
; CHECK-LABEL: @address_only(
; CHECK-NOT:     assume
; CHECK:         ret
define ptr @address_only(ptr %s, i64 %i) {
  %array = getelementptr inbounds %Inner, ptr %s, i32 0, i32 0
  %element = getelementptr inbounds [3 x ptr], ptr %array, i64 0, i64 %i
  ret ptr %element
}

; The struct may have been allocated with room for more.
; CHECK-LABEL: @last_member(
; CHECK:         icmp ult i64 %i, 9223372036854775807
define ptr @last_member(ptr %s, i64 %i) {
  %array = getelementptr inbounds %Last, ptr %s, i32 0, i32 1
  %element = getelementptr inbounds [3 x ptr], ptr %array, i64 0, i64 %i
  %value = load ptr, ptr %element
  ret ptr %value
}

; The bytes may be padding after the last member.
; CHECK-LABEL: @padded(
; CHECK:         icmp ult i64 %i, 9223372036854775807
define ptr @padded(ptr %s, i64 %i) {
  %array = getelementptr inbounds { [3 x ptr], [8 x i8] }, ptr %s, i32 0, i32 0
  %element = getelementptr inbounds [3 x ptr], ptr %array, i64 0, i64 %i
  %value = load ptr, ptr %element
  ret ptr %value
}

; A member of no size leaves the array at the end.
; CHECK-LABEL: @before_nothing(
; CHECK:         icmp ult i64 %i, 9223372036854775807
define ptr @before_nothing(ptr %s, i64 %i) {
  %array = getelementptr inbounds { [3 x ptr], [0 x ptr] }, ptr %s, i32 0, i32 0
  %element = getelementptr inbounds [3 x ptr], ptr %array, i64 0, i64 %i
  %value = load ptr, ptr %element
  ret ptr %value
}

; An array of one stands for an array of any length.
; CHECK-LABEL: @single(
; CHECK:         icmp ult i64 %i, 9223372036854775807
define ptr @single(ptr %s, i64 %i) {
  %array = getelementptr inbounds { [1 x ptr], ptr }, ptr %s, i32 0, i32 0
  %element = getelementptr inbounds [1 x ptr], ptr %array, i64 0, i64 %i
  %value = load ptr, ptr %element
  ret ptr %value
}

; Another member of the union may be longer.
; CHECK-LABEL: @in_union(
; CHECK:         icmp ult i64 %i, 9223372036854775807
define ptr @in_union(ptr %s, i64 %i) {
  %array = getelementptr inbounds { { [8 x ptr] }, ptr }, ptr %s, i32 0, i32 0
  %element = getelementptr inbounds [2 x ptr], ptr %array, i64 0, i64 %i
  %value = load ptr, ptr %element
  ret ptr %value
}
