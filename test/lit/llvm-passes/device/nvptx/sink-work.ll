; RUN: %opt -passes=hipshot-sink-work -S %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@table = addrspace(4) externally_initialized global [4 x i32] zeroinitializer

; CHECK-LABEL: @only_when_stored(
; CHECK-NEXT:    br i1 %first
; CHECK:       second:
; CHECK-NEXT:    br i1 %also
; CHECK:       store:
; CHECK-NEXT:    %a = load
; CHECK:         %h = xor
; CHECK-NEXT:    store
define void @only_when_stored(i1 %first, i1 %also, i32 %x, ptr %out) {
  %a = load i32, ptr addrspace(4) @table
  %b = mul i32 %a, %x
  %c = xor i32 %b, 5
  %d = mul i32 %c, %c
  %e = xor i32 %d, %a
  %f = mul i32 %e, %e
  %g = add i32 %f, %b
  %h = xor i32 %g, %d
  br i1 %first, label %second, label %end
second:
  br i1 %also, label %store, label %end
store:
  store i32 %h, ptr %out
  br label %end
end:
  ret void
}

; The store between may change what the load gives, so the load stays.
; CHECK-LABEL: @leaves_a_load(
; CHECK-NEXT:    %a = load
; CHECK-NEXT:    store
; CHECK-NEXT:    br
define void @leaves_a_load(i1 %taken, ptr %in, ptr %out) {
  %a = load i32, ptr %in
  store i32 0, ptr %out
  %b = mul i32 %a, %a
  %c = xor i32 %b, 5
  %d = mul i32 %c, %c
  %e = xor i32 %d, %a
  %f = mul i32 %e, %e
  %g = add i32 %f, %b
  %h = xor i32 %g, %d
  %i = mul i32 %h, %h
  br i1 %taken, label %store, label %end
store:
  store i32 %i, ptr %out
  br label %end
end:
  ret void
}

; Four values would wait across the branch in the place of one.
; CHECK-LABEL: @needs_more_registers(
; CHECK:         %l = mul
; CHECK-NEXT:    br
define void @needs_more_registers(i1 %taken, ptr %in, ptr %out) {
  %a = load volatile i32, ptr %in
  %b = load volatile i32, ptr %in
  %c = load volatile i32, ptr %in
  %d = load volatile i32, ptr %in
  %e = mul i32 %a, %b
  %f = mul i32 %c, %d
  %g = xor i32 %e, %f
  %h = mul i32 %g, %a
  %i = xor i32 %h, %b
  %j = mul i32 %i, %c
  %k = xor i32 %j, %d
  %l = mul i32 %k, %k
  br i1 %taken, label %store, label %end
store:
  store i32 %l, ptr %out
  br label %end
end:
  ret void
}

; The lanes that do not take the branch must still vote.
; CHECK-LABEL: @leaves_a_vote(
; CHECK-NEXT:    %a = call i32 @vote
; CHECK-NEXT:    br
define void @leaves_a_vote(i1 %taken, ptr %out) {
  %a = call i32 @vote(i1 %taken)
  %b = mul i32 %a, %a
  %c = xor i32 %b, 5
  %d = mul i32 %c, %c
  %e = xor i32 %d, %a
  %f = mul i32 %e, %e
  %g = add i32 %f, %b
  %h = xor i32 %g, %d
  %i = mul i32 %h, %h
  br i1 %taken, label %store, label %end
store:
  store i32 %i, ptr %out
  br label %end
end:
  ret void
}

declare i32 @vote(i1) convergent memory(none) nounwind willreturn
