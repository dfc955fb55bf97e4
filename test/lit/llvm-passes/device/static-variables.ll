; RUN: %opt -passes=hipshot-static-variables -S %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@_ZL4late = external addrspace(1) global i32
@_ZL4late.static.1f = addrspace(1) externally_initialized global i32 0
@elsewhere = external addrspace(1) global i32

; CHECK-LABEL: @before_the_host(
; CHECK-NEXT:    store i32 1, ptr addrspace(1) @_ZL4late.static.1f
define void @before_the_host() {
  store i32 1, ptr addrspace(1) @_ZL4late
  ret void
}

; Another file defines it.
; CHECK-LABEL: @external(
; CHECK-NEXT:    store i32 1, ptr addrspace(1) @elsewhere
define void @external() {
  store i32 1, ptr addrspace(1) @elsewhere
  ret void
}
