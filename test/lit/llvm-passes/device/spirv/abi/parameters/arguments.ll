; RUN: %opt -passes=hipshot-spirv-arguments -S %s | FileCheck %s

target triple = "spirv64"

; CHECK-LABEL: @only_read(
; CHECK-NOT: alloca
; CHECK: load i64, ptr %element, align 8
define spir_kernel void @only_read(ptr byval([8 x i64]) align 64 %s, i64 %i) {
  %element = getelementptr [2 x i64], ptr %s, i64 %i
  %value = load i64, ptr %element, align 16
  ret void
}

; Other threads must not see the store.
; CHECK-LABEL: @written(
; CHECK-NEXT: [[COPY:%.+]] = alloca [8 x i64], align 8
; CHECK-NEXT: @llvm.memcpy{{.*}}(ptr align 8 [[COPY]], ptr align 8 %s, i64 64,
; CHECK-NEXT: store i64 1, ptr [[COPY]]
define spir_kernel void @written(ptr byval([8 x i64]) align 8 %s) {
  store i64 1, ptr %s
  ret void
}

; The address must be as aligned as the type says.
; CHECK-LABEL: @address_taken(
; CHECK-NEXT: [[COPY:%.+]] = alloca [8 x i64], align 64
; CHECK: store ptr [[COPY]], ptr addrspace(1) %out
define spir_kernel void @address_taken(ptr byval([8 x i64]) align 64 %s, ptr addrspace(1) %out) {
  store ptr %s, ptr addrspace(1) %out
  ret void
}
