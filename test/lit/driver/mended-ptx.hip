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
