; RUN: %opt -passes=hipshot-flatten-switches -S %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @cheap_cases(
; CHECK:         switch i32 %lane, label %other [
; CHECK-COUNT-4:   label %cases
; CHECK:       cases:
; CHECK-NEXT:    %low = and
; CHECK-NEXT:    %sum = add
; CHECK-NEXT:    %twice = shl
; CHECK-NEXT:    [[IS1:%.*]] = icmp eq i32 %lane, 1
; CHECK-NEXT:    [[A:%.*]] = select i1 [[IS1]], i32 %sum, i32 %low
; CHECK-NEXT:    [[IS2:%.*]] = icmp eq i32 %lane, 2
; CHECK-NEXT:    [[B:%.*]] = select i1 [[IS2]], i32 %twice, i32 [[A]]
; CHECK-NEXT:    [[IS3:%.*]] = icmp eq i32 %lane, 3
; CHECK-NEXT:    [[C:%.*]] = select i1 [[IS3]], i32 %x, i32 [[B]]
; CHECK:         %result = phi i32 [ %loaded, %other ], [ [[C]], %cases ]
define ptx_kernel void @cheap_cases(ptr %out, i32 %x) {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  switch i32 %lane, label %other [ i32 0, label %zero
                                   i32 1, label %one
                                   i32 2, label %two
                                   i32 3, label %join ]
zero:
  %low = and i32 %x, 255
  br label %join
one:
  %sum = add i32 %x, 7
  br label %join
two:
  %twice = shl i32 %x, 1
  br label %join
other:
  %loaded = load i32, ptr %out
  br label %join
join:
  %result = phi i32 [ %low, %zero ], [ %sum, %one ], [ %twice, %two ], [ %x, %entry ], [ %loaded, %other ]
  store i32 %result, ptr %out
  ret void
}

; All lanes take one case, so the others would be wasted work.
; CHECK-LABEL: @lanes_agree(
; CHECK-NOT:     select
; CHECK:         ret void
define ptx_kernel void @lanes_agree(ptr %out, i32 %x, i32 %mode) {
  switch i32 %mode, label %end [ i32 0, label %zero
                                 i32 1, label %one
                                 i32 2, label %two ]
zero:
  %low = and i32 %x, 255
  br label %join
one:
  %sum = add i32 %x, 7
  br label %join
two:
  %twice = shl i32 %x, 1
  br label %join
join:
  %result = phi i32 [ %low, %zero ], [ %sum, %one ], [ %twice, %two ]
  store i32 %result, ptr %out
  br label %end
end:
  ret void
}

; Only its own case may divide or load.
; CHECK-LABEL: @unsafe_cases(
; CHECK-NOT:     select
; CHECK:         ret void
define ptx_kernel void @unsafe_cases(ptr %out, i32 %x) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  switch i32 %lane, label %end [ i32 0, label %zero
                                 i32 1, label %one
                                 i32 2, label %two
                                 i32 3, label %three ]
zero:
  %low = and i32 %x, 255
  br label %join
one:
  %quotient = sdiv i32 7, %x
  br label %join
two:
  %twice = shl i32 %x, 1
  br label %join
three:
  %loaded = load i32, ptr %out
  br label %join
join:
  %result = phi i32 [ %low, %zero ], [ %quotient, %one ], [ %twice, %two ], [ %loaded, %three ]
  store i32 %result, ptr %out
  br label %end
end:
  ret void
}
