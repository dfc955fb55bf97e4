; RUN: %opt -passes=hipshot-spirv-atomics -S %s | FileCheck %s

target triple = "spirv64"

; Scope 1 is the device; 770 and 772 acquire and release all memory.
; CHECK-LABEL: @native(
; CHECK-NEXT: __spirv_AtomicLoad{{.*}} %p, i32 1, i32 770)
; CHECK-NEXT: __spirv_AtomicStore{{.*}} %p, i32 0, i32 772, i32
; CHECK-NEXT: __spirv_AtomicUMax{{.*}} %p, i32 2, i32 0, i64 7)
; CHECK-NEXT: __spirv_MemoryBarrier{{.*}}(i32 1, i32 784)
define void @native(ptr addrspace(1) %p) {
  %seen = load atomic i32, ptr addrspace(1) %p syncscope("device") acquire, align 4
  store atomic i32 %seen, ptr addrspace(1) %p release, align 4
  %old = atomicrmw umax ptr addrspace(1) %p, i64 7 syncscope("workgroup") monotonic
  fence syncscope("device") seq_cst
  ret void
}

; The loop compares bits, since a NaN never equals itself.
; CHECK-LABEL: @float_maximum(
; CHECK:      [[EXPECTED:%.*]] = phi i32
; CHECK:      @llvm.maxnum.f32
; CHECK:      [[SEEN:%.*]] = {{.*}}__spirv_AtomicCompareExchange
; CHECK-NEXT: icmp eq i32 [[SEEN]], [[EXPECTED]]
define float @float_maximum(ptr addrspace(3) %p, float %x) {
  %old = atomicrmw fmax ptr addrspace(3) %p, float %x monotonic
  ret float %old
}

; CHECK-LABEL: @wrapping_increment(
; CHECK: icmp uge i32 {{.*}}, %limit
; CHECK: __spirv_AtomicCompareExchange
define i32 @wrapping_increment(ptr addrspace(1) %p, i32 %limit) {
  %old = atomicrmw uinc_wrap ptr addrspace(1) %p, i32 %limit monotonic
  ret i32 %old
}

; CHECK-LABEL: @byte(
; CHECK: and i64 {{.*}}, 3
; CHECK: [[WORD:%.*]] = getelementptr i8, ptr addrspace(1) %p
; CHECK: shl i32 255,
; CHECK: i32 {{.*}}__spirv_AtomicCompareExchange{{.*}}(ptr addrspace(1) [[WORD]],
define i8 @byte(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i8 1 monotonic
  ret i8 %old
}
