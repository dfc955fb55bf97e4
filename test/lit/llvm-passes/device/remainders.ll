; DEFINE: %{opt} = %opt -passes=hipshot-remainders -S %s
; RUN: %{opt} -mtriple=spirv64 | FileCheck %s
; RUN: %{opt} -mtriple=nvptx64-nvidia-cuda | llc -mcpu=sm_90 | FileCheck %s --check-prefix=PTX
; RUN: %{opt} -mtriple=amdgcn-amd-amdhsa | FileCheck %s --check-prefix=AMD --implicit-check-not=select

; CHECK-LABEL: @anyDivisor(
; CHECK:       [[SAFE:%.*]] = select i1 [[ZERO:%.*]], i64 1, i64 %y
; CHECK-NEXT:  %r = srem i64 %x, [[SAFE]]
; CHECK-NEXT:  select i1 [[ZERO]], i64 %x, i64 %r
; PTX:         rem.s64
; PTX:         selp.b64 [[RESULT:%rd[0-9]+]],
; PTX-NEXT:    st.param.b64 [func_retval0], [[RESULT]]
; AMD:         %r = srem i64 %x, %y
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
