; RUN: %opt -passes=hipshot-full-warps -S %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @one_stretch(
; CHECK:         [[FULL:%.*]] = icmp eq i32 %mask, -1
; CHECK-NEXT:    br i1 [[FULL]]
; CHECK:         @llvm.nvvm.bar.warp.sync(i32 -1)
; CHECK-NEXT:    [[QUICK:%.*]] = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %on)
; CHECK:         @llvm.nvvm.bar.warp.sync(i32 %mask)
; CHECK-NEXT:    %next = call i32 @llvm.nvvm.vote.ballot.sync(i32 %mask, i1 %on)
; CHECK:         [[NEXT:%.*]] = phi i32 [ %next, {{.*}} ], [ [[QUICK]], {{.*}} ]
; CHECK-NEXT:    icmp eq i32 [[NEXT]], -1
; CHECK:         @llvm.nvvm.bar.warp.sync(i32 -1)
; CHECK:         @llvm.nvvm.bar.warp.sync(i32 [[NEXT]])
define void @one_stretch(i32 %mask, i1 %on) {
  call void @llvm.nvvm.bar.warp.sync(i32 %mask)
  %next = call i32 @llvm.nvvm.vote.ballot.sync(i32 %mask, i1 %on)
  call void @llvm.nvvm.bar.warp.sync(i32 %next)
  ret void
}

; Every thread must reach the same barrier, so it is not copied.
; CHECK-LABEL: @around_a_barrier(
; CHECK:         @llvm.nvvm.barrier.cta.sync.aligned.all
; CHECK-NOT:     @llvm.nvvm.barrier.cta.sync.aligned.all
; CHECK:         ret void
define void @around_a_barrier(i32 %mask) {
  call void @llvm.nvvm.bar.warp.sync(i32 %mask)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void @llvm.nvvm.bar.warp.sync(i32 %mask)
  ret void
}

; ptxas compares neither of these masks.
; CHECK-LABEL: @known_masks(
; CHECK-NOT:     br
; CHECK:         ret void
define void @known_masks() {
  %active = call i32 @llvm.nvvm.activemask()
  call void @llvm.nvvm.bar.warp.sync(i32 %active)
  call void @llvm.nvvm.bar.warp.sync(i32 65535)
  ret void
}
