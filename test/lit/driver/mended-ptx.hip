// RUN: hipshot --offload-arch=sm_90 --offload-device-only -S %s -o - | FileCheck %s
// RUN: hipshot --offload-arch=sm_90 --offload-device-only %s -o %t

// CHECK: .version 8.3
using Wide = _BitInt(110);
__device__ __attribute__((noinline)) Wide squared(Wide X) { return X * X; }
__global__ void passesWide(Wide *X) { *X = squared(*X); }

// ptxas would convert this floating-point result instead of storing its bits.
// test/programs/device/narrow-stores.hip checks the values on a GPU.
// CHECK-LABEL: .entry lowWord(
// CHECK:       add.f64 [[SUM:%rd[0-9]+]],
// CHECK:       cvt.u32.u64 narrow1, [[SUM]]; st.global.b32 [{{.*}}], narrow1; }
extern "C" __global__ void lowWord(double A, double B, unsigned *Out) {
  *Out = __builtin_bit_cast(unsigned long, A + B);
}

// CHECK-LABEL: .entry byteVector(
// CHECK:       cvt.u32.u16 narrow2, {{.*}} st.global.v2.b8 [{{.*}}], {narrow1, narrow2}; }
extern "C" __global__ void byteVector(unsigned short A, unsigned short B,
                                      char *Out) {
  using Bytes = char __attribute__((vector_size(2)));
  *reinterpret_cast<Bytes *>(Out) = Bytes{char(A * B), char(A + B)};
}

// CHECK-LABEL: .entry wholeRegister(
// CHECK-NOT:   narrow
// CHECK:       ret;
extern "C" __global__ void wholeRegister(double A, double *Out) {
  *Out = A * A;
}

using Halves = _Float16 __attribute__((ext_vector_type(2)));

// ptxas would lose this sign in one of the factors.
// test/programs/device/float16.hip checks the values on a GPU.
// CHECK-LABEL: .entry squaredPair(
// CHECK:       prmt.b32 [[PAIR:%r[0-9]+]], low, high, 0x5410; }
// CHECK:       fma.rn.f16x2 {{%r[0-9]+}}, [[PAIR]], [[PAIR]],
extern "C" __global__ void squaredPair(_Float16 A, Halves *Out) {
  Halves Pair = {A, -2.5};
  *Out = __builtin_elementwise_fma(Pair, Pair, Pair);
}

// A factor with equal halves costs no instruction, and ptxas gets it right.
// CHECK-LABEL: .entry scaledPair(
// CHECK-NOT:   low, high
// CHECK:       ret;
extern "C" __global__ void scaledPair(_Float16 A, Halves *Out) { *Out *= -A; }
