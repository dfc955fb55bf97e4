; RUN: %opt -passes=hipshot-spirv-inline -S %s | FileCheck %s --implicit-check-not=@leaf --implicit-check-not=@middle

target triple = "spirv64"

define internal void @leaf(ptr %p) noinline {
  store i32 1, ptr %p
  ret void
}

define internal void @middle(ptr %p) {
  call void @leaf(ptr %p)
  call void @leaf(ptr %p)
  ret void
}

; CHECK-LABEL: @kernel(
; CHECK-COUNT-2: store i32 1, ptr %p
define spir_kernel void @kernel(ptr %p) {
  call void @middle(ptr %p)
  ret void
}

; A cold function is shared, however small.
; CHECK-LABEL: @calls_cold_twice(
; CHECK-COUNT-2: call spir_func void @seldom.body(
define spir_kernel void @calls_cold_twice(ptr addrspace(1) %out) {
  call spir_func void @seldom(ptr addrspace(1) %out)
  call spir_func void @seldom(ptr addrspace(1) %out)
  ret void
}

; A slow path stays out of its one caller, which can then be inlined.
; CHECK-LABEL: @calls_slow_path(
; CHECK: call spir_func void @slow.body(
define spir_kernel void @calls_slow_path(ptr addrspace(1) %out) {
  call spir_func void @slow(ptr addrspace(1) %out)
  ret void
}

define internal spir_func void @slow(ptr addrspace(1) %out) cold noinline {
  store i32 2, ptr addrspace(1) %out
  ret void
}

define internal spir_func void @seldom(ptr addrspace(1) %out) cold {
  store i32 1, ptr addrspace(1) %out
  ret void
}
