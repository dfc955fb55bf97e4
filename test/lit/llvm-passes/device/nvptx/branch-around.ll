; RUN: %opt -passes=hipshot-branch-around -S %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @both_sides(
; CHECK:         br i1 {{.*}}, label %[[THEN:.*]], label %[[ELSE:.*]]
; CHECK:       [[THEN]]:
; CHECK-NEXT:    %sum = fadd
; CHECK-NEXT:    %root = call
; CHECK:       [[ELSE]]:
; CHECK-NEXT:    %quotient = fdiv
; CHECK:         phi float [ %root, %[[THEN]] ], [ %quotient, %[[ELSE]] ]
define float @both_sides(i1 %choice, float %x, float %y) {
  %sum = fadd float %x, %y
  %root = call float @llvm.sqrt.f32(float %sum)
  %quotient = fdiv float %x, %y
  %result = select i1 %choice, float %root, float %quotient
  ret float %result
}

; The store may change what the load reads.
; CHECK-LABEL: @load_stays(
; CHECK-NEXT:    load
; CHECK-NEXT:    store
; CHECK:         br i1
; CHECK:         fdiv
define double @load_stays(i1 %choice, ptr %cell) {
  %x = load double, ptr %cell
  store double 0.0, ptr %cell
  %quotient = fdiv double 1.0, %x
  %result = select i1 %choice, double %quotient, double 0.0
  ret double %result
}

; Every thread must take part in a convergent call.
; CHECK-LABEL: @exchange_stays(
; CHECK-NEXT:    call float @exchange
; CHECK:         br i1
; CHECK:         fdiv
define float @exchange_stays(i1 %choice, float %x) {
  %other = call float @exchange(float %x)
  %quotient = fdiv float %x, %other
  %result = select i1 %choice, float %quotient, float 0.0
  ret float %result
}

; The root is computed whichever side is chosen.
; CHECK-LABEL: @needed_anyway(
; CHECK-NOT:     br
; CHECK:         select
define float @needed_anyway(float %x) {
  %root = call float @llvm.sqrt.f32(float %x)
  %small = fcmp olt float %root, 1.0
  %result = select i1 %small, float %root, float 1.0
  ret float %result
}

; An approximate division is cheaper than a branch.
; CHECK-LABEL: @approximate(
; CHECK-NOT:     br
; CHECK:         select
define float @approximate(i1 %choice, float %x, float %y) {
  %quotient = fdiv afn float %x, %y
  %result = select i1 %choice, float %quotient, float 0.0
  ret float %result
}

declare float @exchange(float) convergent nounwind willreturn memory(none)
