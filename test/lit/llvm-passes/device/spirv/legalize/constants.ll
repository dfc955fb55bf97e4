; RUN: %opt -passes=hipshot-spirv-constants -S %s | FileCheck %s

target triple = "spirv64"

@cells = addrspace(1) global [4 x i32] zeroinitializer

; CHECK-LABEL: @nested(
; CHECK-NEXT: [[CELL:%.*]] = getelementptr i8, ptr addrspace(1) @cells, i64 4
; CHECK-NEXT: [[NUMBER:%.*]] = ptrtoint ptr addrspace(1) [[CELL]] to i64
; CHECK-NEXT: ret i64 [[NUMBER]]
define i64 @nested() {
  ret i64 ptrtoint (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @cells, i64 4) to i64)
}

; Two edges from one block must bring one value.
; CHECK-LABEL: @phi(
; CHECK: [[POINTER:%.*]] = inttoptr i64 4096 to ptr
; CHECK: phi ptr [ [[POINTER]], %entry ], [ [[POINTER]], %entry ]
define ptr @phi(i1 %c) {
entry:
  br i1 %c, label %exit, label %exit
exit:
  %p = phi ptr [ inttoptr (i64 4096 to ptr), %entry ], [ inttoptr (i64 4096 to ptr), %entry ]
  ret ptr %p
}
