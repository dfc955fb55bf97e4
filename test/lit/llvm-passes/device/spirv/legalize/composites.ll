; RUN: %opt -passes=hipshot-spirv-composites,instsimplify -S %s | FileCheck %s

target triple = "spirv64"

; CHECK-LABEL: @aggregate(
; CHECK:      [[FIRST:%.*]] = load i8, ptr %p, align 8
; CHECK-NEXT: getelementptr i8, ptr %p, i64 4
; CHECK-NEXT: [[SECOND:%.*]] = load float, {{.*}} align 4
; CHECK-NEXT: select i1 %c, i8 [[FIRST]], i8 1
; CHECK-NEXT: select i1 %c, float [[SECOND]], float 2.0
; CHECK:      phi i8
; CHECK-NEXT: phi float
; CHECK-NEXT: store i8
; CHECK:      store float
define void @aggregate(ptr %p, i1 %c) {
entry:
  %loaded = load { i8, [1 x float] }, ptr %p, align 8
  %chosen = select i1 %c, { i8, [1 x float] } %loaded, { i8, [1 x float] } { i8 1, [1 x float] [float 2.0] }
  br i1 %c, label %other, label %exit
other:
  br label %exit
exit:
  %merged = phi { i8, [1 x float] } [ %chosen, %entry ], [ zeroinitializer, %other ]
  store { i8, [1 x float] } %merged, ptr %p
  ret void
}

; CHECK-LABEL: @lanes(
; CHECK-COUNT-5: call { i8, i1 } @llvm.uadd.with.overflow.i8
; CHECK-COUNT-4: or i1
define i1 @lanes(ptr %p) {
  %v = load <5 x i8>, ptr %p
  %sums = call { <5 x i8>, <5 x i1> } @llvm.uadd.with.overflow(<5 x i8> %v, <5 x i8> %v)
  %carries = extractvalue { <5 x i8>, <5 x i1> } %sums, 1
  %any = call i1 @llvm.vector.reduce.or(<5 x i1> %carries)
  ret i1 %any
}

; CHECK-LABEL: @packed_lanes(
; CHECK-NEXT: store i3 3, ptr %p
define void @packed_lanes(ptr %p) {
  store <3 x i1> <i1 1, i1 1, i1 0>, ptr %p
  ret void
}

; The driver defines this function, with this type.
declare <2 x i32> @builtin()
; CHECK-LABEL: @builtin_result(
; CHECK-NEXT: call <2 x i32> @builtin()
define i32 @builtin_result() {
  %pair = call <2 x i32> @builtin()
  %second = extractelement <2 x i32> %pair, i32 1
  ret i32 %second
}

; CHECK-LABEL: @unused_lanes(
; CHECK-NEXT: ret i16 513
define i16 @unused_lanes() {
  %halves = bitcast <4 x i8> <i8 1, i8 2, i8 poison, i8 poison> to <2 x i16>
  %low = extractelement <2 x i16> %halves, i32 0
  ret i16 %low
}
