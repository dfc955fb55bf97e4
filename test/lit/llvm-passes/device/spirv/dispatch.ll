; RUN: %opt -passes=hipshot-spirv-dispatch -S %s | FileCheck %s

target triple = "spirv64"

; CHECK: @table = {{.*}} [ptr inttoptr (i64 [[TWICE:[0-9]+]] to ptr), ptr inttoptr (i64 {{[0-9]+}} to ptr)]
@table = addrspace(1) global [2 x ptr] [ptr @twice, ptr @other_type]
@_ZTV5Shape = addrspace(1) constant { [4 x ptr] } { [4 x ptr] [ptr null, ptr null, ptr @first_slot, ptr @second_slot] }

declare i32 @twice(i32)
declare i32 @never_addressed(i32)
declare float @other_type(float)
declare void @first_slot(ptr)
declare void @second_slot(ptr)

; CHECK-LABEL: @pointer(
; CHECK:      switch i64 {{.*}}, label %[[UNKNOWN:.*]] [
; CHECK-NEXT:   i64 [[TWICE]], label
; CHECK-NEXT: ]
; CHECK:      [[UNKNOWN]]:
; CHECK-NEXT:   call void @llvm.trap()
; CHECK:        call i32 @twice(i32 1)
define i32 @pointer(ptr %f) {
  %result = call i32 %f(i32 1)
  ret i32 %result
}

; Reaching every virtual function of this type would invent recursion.
; CHECK-LABEL: @virtual(
; CHECK-NOT: @first_slot
; CHECK:     call void @second_slot(
; CHECK-NOT: @first_slot
define void @virtual(ptr %object) {
  %vtable = load ptr, ptr %object
  %slot = getelementptr i8, ptr %vtable, i64 8
  %f = load ptr, ptr %slot
  call void %f(ptr %object)
  ret void
}

; CHECK-LABEL: @member_pointer(
; CHECK: call void @first_slot(
; CHECK: call void @second_slot(
define void @member_pointer(ptr %object, i64 %offset) {
  %vtable = load ptr, ptr %object
  %slot = getelementptr i8, ptr %vtable, i64 %offset
  %f = load ptr, ptr %slot
  call void %f(ptr %object)
  ret void
}
