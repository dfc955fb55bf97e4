; RUN: %opt -passes=hipshot-host-layout,hipshot-facts,hipshot-tables,hipshot-entry-wait -S %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @hopper(
; CHECK-NEXT:    call void @llvm.nvvm.griddepcontrol.wait()
; CHECK-NOT:     load
; CHECK:         [[SPARE:%.*]] = sub i32 1024,
; CHECK-NEXT:    [[SMALL:%.*]] = icmp sgt i32 [[SPARE]], -1
; CHECK-NEXT:    br i1 [[SMALL]]
; CHECK:         call void @llvm.nvvm.griddepcontrol.launch.dependents()
; CHECK:         load
define ptx_kernel void @hopper(ptr %in, ptr %out) "target-cpu"="sm_90a" {
  %value = load i32, ptr %in
  store i32 %value, ptr %out
  ret void
}

; The instruction does not exist before sm_90.
; CHECK-LABEL: @ampere(
; CHECK-NEXT:    ret void
define ptx_kernel void @ampere() "target-cpu"="sm_80" {
  ret void
}

; CHECK-LABEL: @hopper__tables(
; CHECK-NEXT:    call void @llvm.nvvm.griddepcontrol.wait()
