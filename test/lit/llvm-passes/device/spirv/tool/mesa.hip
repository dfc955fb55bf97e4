// Modules avoid what is valid SPIR-V, but which Mesa refuses or gets wrong.
// RUN: hipshot --offload-arch=spirv64 --offload-device-only -O2 -S %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=OpSpecConstantOp --implicit-check-not=OpSwitch
#include <hip/hip_runtime.h>

// CHECK: OpConvertUToPtr
__global__ void markEnd(int **Links, int *Next) {
  Links[threadIdx.x][1] = *(threadIdx.x ? Next : reinterpret_cast<int *>(4096));
}

template <unsigned Key> __device__ unsigned step(unsigned Value) {
  return Value * (2 * Key + 3) + (Value >> Key % 31);
}

#define CASE(Key)                                                              \
  case Key:                                                                    \
    return step<Key>(Value);
#define FIVE(Key)                                                              \
  CASE(Key) CASE(Key + 1) CASE(Key + 2) CASE(Key + 3) CASE(Key + 4)
#define TWENTY(Key) FIVE(Key) FIVE(Key + 5) FIVE(Key + 10) FIVE(Key + 15)

__device__ unsigned choose(unsigned Key, unsigned Value) {
  switch (Key) { TWENTY(0) TWENTY(20) TWENTY(40) TWENTY(60) }
  return 0;
}

// The 80 cases are spread over four switches.
// CHECK-COUNT-4: OpSwitch {{%[^ ]+ %[^ ]+( [0-9]+ %[^ ]+){20}$}}
__global__ void interpret(unsigned *Cells) {
  Cells[threadIdx.x] = choose(Cells[threadIdx.x], threadIdx.x);
}
