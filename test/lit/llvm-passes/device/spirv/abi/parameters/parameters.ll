; RUN: %opt -passes=hipshot-spirv-parameters -S %s | FileCheck %s

target triple = "spirv64"

@__hipshot_segment = external addrspace(1) global [0 x i8]
@small = internal addrspace(3) global i8 undef
@large = internal addrspace(3) global [40 x i32] undef
@dynamic = external addrspace(3) global [0 x i32]

; CHECK-LABEL: @block(ptr byval({ [4 x i64] }) align 8 %block, ptr addrspace(1) noalias readonly %0)
; CHECK: [[FLAG:%.+]] = getelementptr inbounds i8, ptr %block, i64 1
; CHECK: load i8, ptr [[FLAG]], align 1
; CHECK: [[OUT:%.+]] = getelementptr inbounds i8, ptr %block, i64 16
; CHECK: load ptr addrspace(1), ptr [[OUT]], align 8
; CHECK: [[SLOT:%.+]] = getelementptr inbounds i8, ptr %block, i64 24
; CHECK: [[SEGMENT:%.+]] = load ptr addrspace(1), ptr [[SLOT]]
; CHECK: load i32, ptr addrspace(1) %0
; CHECK: store i32 %value, ptr addrspace(1) [[SEGMENT]]
define spir_kernel void @block(i1 "hipshot-offset"="1" %flag, ptr addrspace(1) noalias readonly "hipshot-offset"="8" %table, ptr addrspace(1) "hipshot-offset"="16" %out) {
  %value = load i32, ptr addrspace(1) %table
  store i1 %flag, ptr addrspace(1) %out
  store i32 %value, ptr addrspace(1) @__hipshot_segment
  ret void
}

; CHECK-LABEL: @shared({{.*}} %block, ptr addrspace(3) align 128 %0)
; CHECK: [[SMALL:%.+]] = getelementptr inbounds i8, ptr addrspace(3) %0, i64 0
; CHECK: [[LARGE:%.+]] = getelementptr inbounds i8, ptr addrspace(3) %0, i64 16
; CHECK: [[DYNAMIC:%.+]] = getelementptr inbounds i8, ptr addrspace(3) %0, i64 256
; CHECK: store i32 1, ptr addrspace(3) [[DYNAMIC]]
; CHECK: store i8 2, ptr addrspace(3) [[SMALL]]
; CHECK: store i32 3, ptr addrspace(3) [[LARGE]]
define spir_kernel void @shared() {
  store i32 1, ptr addrspace(3) @dynamic
  store i8 2, ptr addrspace(3) @small
  store i32 3, ptr addrspace(3) @large
  ret void
}

; Every driver takes 1,024 bytes of parameters, and the segment's address is 8.
; CHECK-LABEL: @fits(ptr byval({ [128 x i64] }) align 8 %block)
define spir_kernel void @fits(i64 "hipshot-offset"="1008" %last) {
  ret void
}

; CHECK-LABEL: @tooLarge(ptr addrspace(1) noalias readonly align 8 %block)
; CHECK: [[LAST:%.+]] = getelementptr inbounds i8, ptr addrspace(1) %block, i64 1016
; CHECK: load i64, ptr addrspace(1) [[LAST]], align 8
define spir_kernel void @tooLarge(i64 "hipshot-offset"="1016" %last) {
  store i64 %last, ptr addrspace(1) null
  ret void
}

; A struct in such a block is never taken for private memory.
; CHECK-LABEL: @readsStruct(ptr addrspace(1)
; CHECK-NOT: addrspacecast
; CHECK: load i32, ptr addrspace(1)
; CHECK: call void @llvm.memcpy.p1.p1
define spir_kernel void @readsStruct(ptr byval([500 x i32]) "hipshot-offset"="0" %values) {
  %last = getelementptr i32, ptr %values, i64 499
  %generic = addrspacecast ptr %last to ptr addrspace(4)
  %value = load i32, ptr addrspace(4) %generic
  call void @llvm.memcpy.p1.p0.i32(ptr addrspace(1) null, ptr %values, i32 %value, i1 false)
  ret void
}

; CHECK-LABEL: @keepsAddress(ptr addrspace(1)
; CHECK: [[COPY:%.+]] = alloca [500 x i32]
; CHECK: call void @llvm.memcpy.p0.p1.i64(ptr align 4 [[COPY]]
; CHECK: store ptr [[COPY]]
define spir_kernel void @keepsAddress(ptr byval([500 x i32]) "hipshot-offset"="0" %values) {
  store ptr %values, ptr addrspace(1) null
  ret void
}
