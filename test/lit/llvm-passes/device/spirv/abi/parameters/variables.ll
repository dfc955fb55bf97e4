; RUN: split-file %s %t
; RUN: %opt -passes=hipshot-spirv-variables -S %t/good.ll | FileCheck %s \
; RUN:   --implicit-check-not=@zeros --implicit-check-not=@pointer
; RUN: not %opt -passes=hipshot-spirv-variables -S %t/bad.ll 2>&1 | FileCheck %s --check-prefix=BAD

;--- good.ll
target triple = "spirv64"

@zeros = addrspace(1) global [100 x i32] zeroinitializer, align 64
@pointer = addrspace(1) global ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @zeros, i64 1)

; The image holds 8 bytes, which are 64 + 1, and one relocation, at 0.
; CHECK: @__hipshot_facts = {{.*}}\08\00\00\00\00\00\00\00A\00\00\00\00\00\00\00\01\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00
; CHECK: load ptr addrspace(1), ptr addrspace(1) @__hipshot_segment
; CHECK: store {{.*}} getelementptr (i8, ptr addrspace(1) @__hipshot_segment, i64 64)
define spir_kernel void @kernel() {
  %loaded = load ptr addrspace(1), ptr addrspace(1) @pointer
  store ptr addrspace(1) %loaded, ptr addrspace(1) @zeros
  ret void
}

;--- bad.ll
target triple = "spirv64"

@elsewhere = external addrspace(1) global i32
; BAD: error: the initial value of 'pointer' holds an address that is not in this module
@pointer = addrspace(1) global ptr addrspace(1) @elsewhere

define spir_kernel void @kernel() {
  %loaded = load ptr addrspace(1), ptr addrspace(1) @pointer
  ret void
}
