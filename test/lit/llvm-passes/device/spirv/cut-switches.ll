; DEFINE: %{cut} = %opt -passes=hipshot-spirv-cut-switches -S %s
; RUN: %{cut} | FileCheck %s --check-prefix=SMALL
; RUN: %{cut} -hipshot-debug-cases-in-part=2 | FileCheck %s

target triple = "spirv64"

declare spir_func void @_Z7barrierj(i32)

; SMALL-NOT: spir_func {{.*}}.part

; The parts hold the keys -3 to 1 and 5 to 9. Each has a call that never runs.
; CHECK-LABEL: define i32 @cut(
; CHECK:      [[LOW:%.*]] = sub i32 %key, -3
; CHECK-NEXT: icmp ule i32 [[LOW]], 4
; CHECK:      load volatile i32
; CHECK-COUNT-2: call spir_func i1 @cut.part(
; CHECK:      [[HIGH:%.*]] = sub i32 %key, 5
; CHECK-NEXT: icmp ule i32 [[HIGH]], 4
; CHECK-COUNT-2: call spir_func i1 @cut.part{{[0-9]+}}(
; CHECK:      switch i32 %key, label %done [
; CHECK-NEXT:   i32 7, label %waits
; CHECK-NEXT: ]
define i32 @cut(i32 %key, i128 %wide) {
entry:
  switch i32 %key, label %done [
    i32 9, label %d
    i32 -3, label %a
    i32 7, label %waits
    i32 1, label %b
    i32 5, label %c
  ]
a:
  %narrow = trunc i128 %wide to i32
  br label %done
b:
  br label %done
c:
  br label %done
d:
  br label %done
waits:
  call spir_func void @_Z7barrierj(i32 3)
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %narrow, %a ], [ 2, %b ], [ 3, %c ], [ 4, %d ], [ 5, %waits ]
  ret i32 %result
}

; One case is also entered from another, and one returns, so too few could move.
; CHECK-LABEL: define void @too_few(
; CHECK-NEXT: entry:
; CHECK-NEXT: switch
define void @too_few(i32 %key) {
entry:
  switch i32 %key, label %done [
    i32 0, label %a
    i32 1, label %entered
    i32 2, label %b
    i32 3, label %c
    i32 4, label %returns
  ]
a:
  br label %entered
entered:
  br label %done
b:
  br label %done
c:
  br label %done
returns:
  ret void
done:
  ret void
}

; The 128 bits come in the struct that takes the result back.
; CHECK: define internal spir_func i1 @cut.part(i32 %key, ptr %{{[0-9a-z.]+}})
; CHECK: load i128
