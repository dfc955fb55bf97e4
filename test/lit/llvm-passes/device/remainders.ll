; DEFINE: %{opt} = %opt -passes=hipshot-remainders -S %s
; RUN: %{opt} -mtriple=nvptx64-nvidia-cuda | FileCheck %s --check-prefixes=CHECK,NVIDIA
; RUN: %{opt} -mtriple=spirv64 | FileCheck %s --check-prefixes=CHECK,SPIRV
; RUN: %{opt} -mtriple=amdgcn-amd-amdhsa | FileCheck %s --implicit-check-not=select

; CHECK-LABEL: @anyDivisor(
; NVIDIA:      [[ZERO:%.*]] = icmp eq i64 %y, 0
; NVIDIA-NEXT: %r = srem i64 %x, %y
; NVIDIA-NEXT: select i1 [[ZERO]], i64 %x, i64 %r
; SPIRV:       [[SAFE:%.*]] = select i1 [[ZERO:%.*]], i64 1, i64 %y
; SPIRV-NEXT:  %r = srem i64 %x, [[SAFE]]
; SPIRV-NEXT:  select i1 [[ZERO]], i64 %x, i64 %r
define i64 @anyDivisor(i64 %x, i64 %y) {
  %r = srem i64 %x, %y
  ret i64 %r
}

; The divisor cannot be zero, so nothing is paid.
; CHECK-LABEL: @oddDivisor(
; CHECK-NOT:   select
; CHECK:       ret i32 %r
define i32 @oddDivisor(i32 %x, i32 %y) {
  %odd = or i32 %y, 1
  %r = urem i32 %x, %odd
  ret i32 %r
}
