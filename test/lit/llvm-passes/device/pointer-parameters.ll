; RUN: %opt -passes=hipshot-pointer-parameters,sroa -S %s | FileCheck %s
target triple = "spirv64"

; CHECK-LABEL: @cast_not_round_trip(
; CHECK-NEXT:    [[GENERIC:%.*]] = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
; CHECK-NEXT:    store i32 1, ptr addrspace(4) [[GENERIC]]
define spir_kernel void @cast_not_round_trip(ptr addrspace(1) %p) {
  %slot = alloca ptr addrspace(4)
  store ptr addrspace(1) %p, ptr %slot
  %generic = load ptr addrspace(4), ptr %slot
  store i32 1, ptr addrspace(4) %generic
  ret void
}
