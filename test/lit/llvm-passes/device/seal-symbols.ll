; RUN: %opt -passes=hipshot-seal-symbols -S %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; PTX has no dots in names.
; CHECK: @counter_2Estatic_2E1f = addrspace(1)
@counter.static.1f = addrspace(1) externally_initialized global i32 0

; CHECK: define internal void @helper()
define void @helper() {
  ret void
}

; CHECK: define ptx_kernel void @kernel()
define weak_odr ptx_kernel void @kernel() {
  ret void
}
