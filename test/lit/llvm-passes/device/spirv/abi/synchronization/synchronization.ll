; RUN: %opt -passes=hipshot-spirv-synchronization -S %s | FileCheck %s

target triple = "spirv64"

@shared = addrspace(3) global i32 undef

declare i32 @_Z12get_local_idj(i32) memory(none)
declare i32 @_Z12get_group_idj(i32) memory(none)
declare void @__hipshot_barrier()
declare i32 @__hipshot_ballot(i32)

; CHECK-LABEL: @whole_block_branches(
; CHECK-NOT: meet
; CHECK: call void @__hipshot_barrier()
define spir_kernel void @whole_block_branches(ptr addrspace(1) %lengths) {
  %block = call i32 @_Z12get_group_idj(i32 0)
  %address = getelementptr i8, ptr addrspace(1) %lengths, i32 %block
  %length = load i8, ptr addrspace(1) %address
  %empty = icmp eq i8 %length, 0
  br i1 %empty, label %exit, label %work
work:
  call void @__hipshot_barrier()
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: @threads_join_first(
; CHECK-NOT: meet
; CHECK: call i32 @__hipshot_ballot(
define spir_kernel void @threads_join_first() {
  %thread = call i32 @_Z12get_local_idj(i32 0)
  %first = icmp eq i32 %thread, 0
  br i1 %first, label %write, label %join
write:
  store i32 1, ptr addrspace(3) @shared
  br label %join
join:
  %mask = call i32 @__hipshot_ballot(i32 %thread)
  ret void
}

; The phi's values are uniform, but not the choice between them.
; CHECK-LABEL: @choice_diverges(
; CHECK-NOT: @__hipshot_barrier()
; CHECK: @__hipshot_meet_at_barrier(
define spir_kernel void @choice_diverges() {
entry:
  %thread = call i32 @_Z12get_local_idj(i32 0)
  %first = icmp eq i32 %thread, 0
  br i1 %first, label %side, label %join
side:
  br label %join
join:
  %leave = phi i1 [ true, %side ], [ false, %entry ]
  br i1 %leave, label %exit, label %work
work:
  call void @__hipshot_barrier()
  br label %exit
exit:
  ret void
}

; Lanes that skip the ballot wait at the back edge, in a state after it and
; before the one of the ballot that follows the loop.
; CHECK-LABEL: @lanes_cannot_overtake(
; CHECK-DAG: store i32 1, ptr %state
; CHECK-DAG: loop.again:
; CHECK-DAG: store i32 2, ptr %state
; CHECK-DAG: store i32 3, ptr %state
; CHECK: @__hipshot_meet(
define spir_kernel void @lanes_cannot_overtake(i1 %more) {
  %thread = call i32 @_Z12get_local_idj(i32 0)
  %first = icmp eq i32 %thread, 0
  br label %loop
loop:
  br i1 %first, label %vote, label %latch
vote:
  %inside = call i32 @__hipshot_ballot(i32 %thread)
  br label %latch
latch:
  br i1 %more, label %loop, label %exit
exit:
  %after = call i32 @__hipshot_ballot(i32 %thread)
  ret void
}

; CHECK-LABEL: @volatile_accesses_keep_step(
; CHECK-NEXT: @__hipshot_warp_barrier()
; CHECK-NEXT: load volatile
; CHECK-NEXT: load volatile
; CHECK-NEXT: @__hipshot_warp_barrier()
; CHECK-NEXT: store volatile
define spir_kernel void @volatile_accesses_keep_step() {
  %a = load volatile i32, ptr addrspace(3) @shared
  %b = load volatile i32, ptr addrspace(3) @shared
  store volatile i32 %a, ptr addrspace(3) @shared
  ret void
}

; CHECK-LABEL: @active_mask_is_redundant(
; CHECK-NEXT: %votes = call i32 @__hipshot_ballot(i32 %vote)
; CHECK-NEXT: store i32 %votes,
define spir_kernel void @active_mask_is_redundant(i32 %vote) {
  %active = call i32 @__hipshot_ballot(i32 1)
  %votes = call i32 @__hipshot_ballot(i32 %vote)
  %result = and i32 %votes, %active
  store i32 %result, ptr addrspace(3) @shared
  ret void
}

; CHECK-LABEL: @lock_yields(
; CHECK: @__hipshot_meet(
define spir_kernel void @lock_yields(ptr addrspace(1) %lock) {
  br label %loop
loop:
  %pair = cmpxchg ptr addrspace(1) %lock, i32 0, i32 1 monotonic monotonic
  %taken = extractvalue { i32, i1 } %pair, 1
  br i1 %taken, label %exit, label %loop
exit:
  ret void
}

; A retry with a new value waits for nobody.
; CHECK-LABEL: @retry_does_not_yield(
; CHECK-NOT: meet
; CHECK: ret void
define spir_kernel void @retry_does_not_yield(ptr addrspace(1) %word) {
entry:
  br label %loop
loop:
  %guess = phi i32 [ 0, %entry ], [ %seen, %loop ]
  %pair = cmpxchg ptr addrspace(1) %word, i32 %guess, i32 1 monotonic monotonic
  %seen = extractvalue { i32, i1 } %pair, 0
  %done = extractvalue { i32, i1 } %pair, 1
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
