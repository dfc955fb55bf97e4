// RUN: hipshot --offload-arch=sm_90 --offload-device-only -fno-hipshot-tables -S %s -o - | FileCheck %s
#include <hip/hip_runtime.h>

using Bytes = signed char __attribute__((ext_vector_type(4)));

extern "C" {

// CHECK-LABEL: .entry vectors(
// CHECK:       dp4a.s32.s32
__global__ void vectors(int *Sum, Bytes A, Bytes B) {
  *Sum += A[0] * B[0] + A[1] * B[1] + A[2] * B[2] + A[3] * B[3];
}

// CHECK-LABEL: .entry mixedSigns(
// CHECK:       dp4a.u32.s32
__global__ void mixedSigns(int *Sum, int X, int Y) {
  const auto *A = reinterpret_cast<const uint8_t *>(&X);
  const auto *B = reinterpret_cast<const int8_t *>(&Y);
  *Sum = A[0] * B[0] + A[1] * B[1] + A[2] * B[2] + A[3] * B[3];
}

// A byte meets another place's, which the instruction cannot do.
// CHECK-LABEL: .entry crossed(
// CHECK-NOT:   dp4a
__global__ void crossed(int *Sum, Bytes A, Bytes B) {
  *Sum = A[0] * B[1] + A[1] * B[0] + A[2] * B[2] + A[3] * B[3];
}

// CHECK-LABEL: .entry saturating(
// CHECK-NOT:   .s16
// CHECK:       sub.s32
// CHECK-NOT:   .s16
__global__ void saturating(Bytes *Out, Bytes A, Bytes B) {
  *Out = __builtin_elementwise_sub_sat(A, B);
}
}
