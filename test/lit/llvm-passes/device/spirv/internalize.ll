; RUN: %opt -passes=hipshot-spirv-internalize,globaldce -S %s | FileCheck %s --implicit-check-not=@unreached

target triple = "spirv64"

@llvm.compiler.used = appending global [1 x ptr] [ptr @unreached], section "llvm.metadata"
@alias = alias void (), ptr @callee

define void @unreached() {
  ret void
}

; CHECK: define internal void @callee() [[NOINLINE:#[0-9]+]]
define void @callee() noinline optnone {
  ret void
}

; A static kernel is an entry point too.
; CHECK: define {{(dso_local )?}}spir_kernel void @kernel()
; CHECK-NEXT: call void @callee()
define internal spir_kernel void @kernel() {
  call void @alias()
  ret void
}

; CHECK: attributes [[NOINLINE]] = { noinline }
