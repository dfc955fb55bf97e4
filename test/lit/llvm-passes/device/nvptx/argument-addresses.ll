; RUN: %opt -passes=hipshot-argument-addresses -S %s | tee %t | FileCheck %s
; RUN: llc -mcpu=sm_90 %t -o /dev/null

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @compared(
; CHECK:       [[NUMBER:%.*]] = ptrtoint ptr %member
; CHECK:       [[ADDRESS:%.*]] = inttoptr i64 [[NUMBER]]
; CHECK:       icmp eq ptr [[ADDRESS]], %out
define ptx_kernel void @compared(ptr byval([8 x i32]) %given, ptr %out) {
  %member = getelementptr i8, ptr %given, i64 8
  %same = icmp eq ptr %member, %out
  store i1 %same, ptr %out
  ret void
}

; An argument that is only read stays in constant memory.
; CHECK-LABEL: @loaded(
; CHECK-NOT:   ptrtoint
define ptx_kernel void @loaded(ptr byval([8 x i32]) %given, ptr %out) {
  %member = getelementptr i8, ptr %given, i64 8
  %value = load i32, ptr %member
  store i32 %value, ptr %out
  ret void
}
