; RUN: %opt -passes=hipshot-shared-alignment -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: @dynamic = {{.*}} align 16
@dynamic = external addrspace(3) global [0 x i32], align 4
; CHECK: @doubles = {{.*}} align 16
@doubles = addrspace(3) global [8 x double] undef, align 8
; CHECK: @words = {{.*}} align 8
@words = addrspace(3) global [6 x i32] undef, align 4

; Nothing wider fills it, so it gets no padding.
; CHECK: @odd = {{.*}} align 4
@odd = addrspace(3) global [3 x i32] undef, align 4
; CHECK: @already = {{.*}} align 64
@already = addrspace(3) global [4 x i32] undef, align 64
