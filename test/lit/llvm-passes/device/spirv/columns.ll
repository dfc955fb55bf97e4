; RUN: %opt -passes=hipshot-spirv-columns,instsimplify -S %s | FileCheck %s

target triple = "spirv64"

%Cell = type { float, i16, i16 }

; CHECK-LABEL: @fields(
; CHECK-NEXT: [[WEIGHTS:%.+]] = alloca [40 x i8]
; CHECK-NEXT: [[TAGS:%.+]] = alloca [20 x i8]
; CHECK-NEXT: [[OFFSET:%.+]] = mul i64 %i, 4
; CHECK-NEXT: getelementptr i8, ptr [[WEIGHTS]], i64 [[OFFSET]]
; CHECK:      [[ROW:%.+]] = add i64 %i, -1
; CHECK-NEXT: [[OFFSET:%.+]] = mul i64 [[ROW]], 2
; CHECK-NEXT: getelementptr i8, ptr [[TAGS]], i64 [[OFFSET]]
define i16 @fields(i64 %i) {
  %cells = alloca [10 x %Cell]
  %cell = getelementptr inbounds %Cell, ptr %cells, i64 %i
  store float 1.0, ptr %cell
  %tag.before = getelementptr inbounds i8, ptr %cell, i64 -2
  %tag = load i16, ptr %tag.before
  ret i16 %tag
}

; One access covers two fields.
; CHECK-LABEL: @overlap(
; CHECK-NEXT: alloca [10 x %Cell]
define i16 @overlap(i64 %i) {
  %cells = alloca [10 x %Cell]
  %cell = getelementptr inbounds %Cell, ptr %cells, i64 %i
  store i64 1, ptr %cell
  %field = getelementptr inbounds i8, ptr %cell, i64 4
  %tag = load i16, ptr %field
  ret i16 %tag
}

; CHECK-LABEL: @escapes(
; CHECK-NEXT: alloca [10 x %Cell]
define void @escapes(i64 %i, ptr %out) {
  %cells = alloca [10 x %Cell]
  %cell = getelementptr inbounds %Cell, ptr %cells, i64 %i
  store float 1.0, ptr %cell
  %field = getelementptr inbounds i8, ptr %cell, i64 4
  store i16 1, ptr %field
  store ptr %field, ptr %out
  ret void
}

; The second index may reach any field.
; CHECK-LABEL: @bytes(
; CHECK-NEXT: alloca [10 x %Cell]
define i16 @bytes(i64 %i, i64 %j) {
  %cells = alloca [10 x %Cell]
  %cell = getelementptr inbounds %Cell, ptr %cells, i64 %i
  store float 1.0, ptr %cell
  %field = getelementptr inbounds i16, ptr %cell, i64 %j
  %tag = load i16, ptr %field
  ret i16 %tag
}
