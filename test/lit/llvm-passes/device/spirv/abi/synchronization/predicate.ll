; RUN: %opt -passes=hipshot-spirv-predicate,hipshot-spirv-synchronization -S %s | FileCheck %s

target triple = "spirv64"

declare i32 @_Z12get_local_idj(i32) memory(none)
declare void @__hipshot_barrier()
declare i32 @__hipshot_ballot(i32)

; Every thread votes, and those outside the branch vote no.
; CHECK-LABEL: @vote_in_branch(
; CHECK-NOT:   meet
; CHECK:       [[VOTE:%.*]] = select i1 [[ACTIVE:%.*]], i32 %thread, i32 0
; CHECK-NEXT:  call i32 @__hipshot_ballot(i32 [[VOTE]])
; CHECK-NEXT:  br i1 [[ACTIVE]], label %vote,
; CHECK-NOT:   meet
define spir_kernel void @vote_in_branch(ptr addrspace(1) %out) {
  %thread = call i32 @_Z12get_local_idj(i32 0)
  %few = icmp ult i32 %thread, 5
  br i1 %few, label %vote, label %exit
vote:
  %votes = call i32 @__hipshot_ballot(i32 %thread)
  store i32 %votes, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}

; The loop turns while any thread is in it.
; CHECK-LABEL: @uneven_loop(
; CHECK-DAG:   call i32 @__hipshot_ballot(
; CHECK-DAG:   @__hipshot_meet_at_barrier(
; CHECK-NOT:   @__hipshot_meet(
define spir_kernel void @uneven_loop() {
entry:
  %thread = call i32 @_Z12get_local_idj(i32 0)
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %votes = call i32 @__hipshot_ballot(i32 %turn)
  %next = add i32 %turn, %votes
  %more = icmp ult i32 %next, %thread
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @early_return(
; CHECK-NOT:   @__hipshot_meet(
; CHECK:       call void @__hipshot_barrier()
; CHECK-NOT:   @__hipshot_meet(
define spir_kernel void @early_return(ptr addrspace(1) %out) {
  %thread = call i32 @_Z12get_local_idj(i32 0)
  %few = icmp ult i32 %thread, 5
  br i1 %few, label %work, label %exit
work:
  call void @__hipshot_barrier()
  %votes = call i32 @__hipshot_ballot(i32 %thread)
  store i32 %votes, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}

; Not predicated: the barrier must wait for the store of the threads that leave.
; CHECK-LABEL: @works_before_returning(
; CHECK:       @__hipshot_meet(
define spir_kernel void @works_before_returning(ptr addrspace(1) %out) {
  %thread = call i32 @_Z12get_local_idj(i32 0)
  %few = icmp ult i32 %thread, 5
  br i1 %few, label %work, label %exit
work:
  call void @__hipshot_barrier()
  %votes = call i32 @__hipshot_ballot(i32 %thread)
  store i32 %votes, ptr addrspace(1) %out
  br label %exit
exit:
  store i32 1, ptr addrspace(1) %out
  ret void
}

; Not predicated: the flag may be set by a warp that has left the loop.
; CHECK-LABEL: @polls(
; CHECK:       @__hipshot_meet(
define spir_kernel void @polls(ptr addrspace(1) %flag) {
  br label %loop
loop:
  %seen = load volatile i32, ptr addrspace(1) %flag
  %votes = call i32 @__hipshot_ballot(i32 %seen)
  %done = icmp ne i32 %votes, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
