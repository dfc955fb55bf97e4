; RUN: %opt -passes=hipshot-host-layout,hipshot-facts,hipshot-tables -S %s | FileCheck %s
; RUN: %opt -hipshot-no-tables -passes=hipshot-host-layout,hipshot-facts,hipshot-tables -S %s | not grep __tables
target triple = "nvptx64-nvidia-cuda"

; The general kernel promises nothing.
; CHECK: define ptx_kernel void @bare(ptr "hipshot-offset"="0" %table, ptr "hipshot-offset"="8" %out)

; Only the table is marked, and its second load goes.
; CHECK-LABEL: @bare__tables(ptr noalias readonly "hipshot-offset"="0" %table, ptr "hipshot-offset"="8" %out)
; CHECK:         load i32, ptr %table, {{.*}}!invariant.load
; CHECK-NOT:     load
; CHECK:         ret void
define ptx_kernel void @bare(ptr %table, ptr %out) {
  %first = load i32, ptr %table
  store i32 %first, ptr %out
  %second = load i32, ptr %table
  %next = getelementptr i32, ptr %out, i64 1
  store i32 %second, ptr %next
  ret void
}

; CHECK-LABEL: @member__tables(
; CHECK:         load i32, ptr %table, {{.*}}!invariant.load {{.*}}!alias.scope [[TABLES:![0-9]+]]
; CHECK-NEXT:    store i32 {{.*}}!noalias [[TABLES]]
define ptx_kernel void @member(ptr byval({ptr, ptr}) align 8 %views) {
  %table = load ptr, ptr %views
  %slot = getelementptr i8, ptr %views, i64 8
  %out = load ptr, ptr %slot
  %value = load i32, ptr %table
  store i32 %value, ptr %out
  ret void
}

; The callee is copied, since the general kernel shares it.
; CHECK-LABEL: @through_callee__tables(
; CHECK:         call i32 @read__tables(
; CHECK-LABEL: define internal i32 @read__tables(
; CHECK-NEXT:    load i32, {{.*}}!invariant.load
define i32 @read(ptr %p) noinline {
  %value = load i32, ptr %p
  ret i32 %value
}
define ptx_kernel void @through_callee(ptr %table, ptr %out) {
  %value = call i32 @read(ptr %table)
  store i32 %value, ptr %out
  ret void
}

; This load may read what the kernel writes, so it stays a plain load.
; CHECK-LABEL: @either__tables(
; CHECK:         %value = load i32, ptr %chosen, align 4{{$}}
define ptx_kernel void @either(ptr %table, ptr %out, i1 %which) {
  %chosen = select i1 %which, ptr %table, ptr %out
  %value = load i32, ptr %chosen
  %twice = add i32 %value, %value
  store i32 %twice, ptr %out
  ret void
}

; A field that is read under a condition leaves the loop.
; CHECK-LABEL: @descriptor__tables(ptr noalias readonly align 4 dereferenceable(12) "hipshot-offset"="0" %handle,
; CHECK:         load i32, ptr %field
; CHECK:       loop:
define ptx_kernel void @descriptor(ptr %handle, ptr %out, i32 %count) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %cell = getelementptr i32, ptr %out, i32 %i
  %old = load i32, ptr %cell
  %wanted = icmp eq i32 %old, 0
  br i1 %wanted, label %read, label %latch
read:
  %field = getelementptr inbounds i8, ptr %handle, i64 8
  %value = load i32, ptr %field
  store i32 %value, ptr %cell
  br label %latch
latch:
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %count
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
