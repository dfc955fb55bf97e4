// RUN: hipshot --offload-arch=sm_90 --offload-device-only -S %s -o - | FileCheck %s
// RUN: hipshot --offload-arch=sm_90 --offload-device-only -O0 %s -o %t

// CHECK-LABEL: .entry signalFence(
// CHECK-NOT:   fence
// CHECK:       ret;
extern "C" __global__ void signalFence(int *Out) {
  Out[0] = 1;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  Out[1] = 2;
}

// CHECK-LABEL: .entry ordered(
// CHECK:       fence.sc
// CHECK:       atom.
// CHECK:       fence.acq
extern "C" __global__ void ordered(int *Out) {
  Out[1] = __atomic_fetch_add(Out, 1, __ATOMIC_SEQ_CST);
}

// A relaxed one orders nothing, and pays for no fence.
// CHECK-LABEL: .entry relaxed(
// CHECK-NOT:   fence
// CHECK:       ret;
extern "C" __global__ void relaxed(int *Out) {
  Out[1] = __atomic_fetch_add(Out, 1, __ATOMIC_RELAXED);
}
