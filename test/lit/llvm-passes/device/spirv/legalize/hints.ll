; RUN: %opt -passes=hipshot-spirv-hints -S %s | FileCheck %s

target triple = "spirv64"

; CHECK-LABEL: @hints(
; CHECK-NEXT: alloca
; CHECK-NEXT: ret i1 %x
define i1 @hints(i1 %x) {
  %local = alloca i32
  call void @llvm.lifetime.start(ptr %local)
  call void @llvm.assume(i1 %x)
  %frozen = freeze i1 %x
  %likely = call i1 @llvm.expect(i1 %frozen, i1 true)
  ret i1 %likely
}

; Only empty assembly means the same on every target.
; CHECK-LABEL: @assembly(
; CHECK-NEXT: fence syncscope("singlethread") seq_cst
; CHECK-NEXT: asm sideeffect "nop"
define void @assembly() {
  call void asm sideeffect "", "~{memory}"()
  call void asm sideeffect "nop", ""()
  ret void
}

; CHECK-LABEL: @hidden_value(
; CHECK-NEXT: ret i32 %x
define i32 @hidden_value(i32 %x) {
  %same = call i32 asm sideeffect "", "=r,0"(i32 %x)
  ret i32 %same
}
