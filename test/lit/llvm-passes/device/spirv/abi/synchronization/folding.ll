; DEFINE: %{fold} = %opt -passes=hipshot-spirv-fold-barriers -S %s
; RUN: %{fold} | FileCheck %s --check-prefix=FEW
; RUN: %{fold} -hipshot-debug-most-barriers=2 | FileCheck %s --implicit-check-not=alloca
; RUN: %{fold} -hipshot-debug-most-barriers=2 -hipshot-debug-least-part-size=1 \
; RUN:   | FileCheck %s --check-prefix=PARTS --implicit-check-not="call spir_func i64"

target triple = "spirv64"

declare spir_func void @_Z7barrierj(i32)
declare spir_func i64 @_Z12get_local_idj(i32)

; FEW-COUNT-4: call spir_func void @_Z7barrierj

; The first and the last value share a slot.
; CHECK: alloca i32
; CHECK: %next = alloca i32
; CHECK-NOT: @_Z7barrierj
; CHECK: meet:
; CHECK-NEXT: call spir_func void @_Z7barrierj(i32 3)
; CHECK-NOT: @_Z7barrierj

; PARTS: define spir_kernel
; PARTS: call spir_func i64 @_Z12get_local_idj(i32 0)
; PARTS-COUNT-5: define internal spir_func void @kernel.part
define spir_kernel void @kernel(ptr addrspace(1) %cells) {
  %first = load i32, ptr addrspace(1) %cells
  call spir_func void @_Z7barrierj(i32 3)
  store i32 %first, ptr addrspace(1) %cells
  call spir_func void @_Z7barrierj(i32 3)
  %thread = call spir_func i64 @_Z12get_local_idj(i32 0)
  %last = trunc i64 %thread to i32
  call spir_func void @_Z7barrierj(i32 3)
  call spir_func void @_Z7barrierj(i32 3)
  store i32 %last, ptr addrspace(1) %cells
  ret void
}
