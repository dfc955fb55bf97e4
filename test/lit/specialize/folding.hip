// What a variant's code gains, and the constants that must not be folded.
// RUN: hipshot --offload-device-only --offload-arch=sm_90 -S %s -o %t \
// RUN:   -Rpass-missed=hipshot-specialize -fno-caret-diagnostics 2>&1 | FileCheck %s --check-prefix=MISSED
// RUN: FileCheck %s < %t
// RUN: hipshot --offload-device-only --offload-arch=gfx950 -S %s -o - | FileCheck %s --check-prefix=AMD
#include <hip/hip_runtime.h>

extern "C" {

// CHECK-LABEL: .entry rows__tables__launch1(
// CHECK-NOT:     {{div|rem}}.u32
// CHECK-NOT:     %ntid
// CHECK:         ld.global.nc.v4
// CHECK-NOT:     {{div|rem}}.u32
// CHECK:         ret;
// AMD-LABEL:   {{^}}rows__tables__launch1:
// AMD-NOT:       v_rcp
// AMD:           s_endpgm
__global__ void rows(const unsigned *In, unsigned *Out, unsigned Width) {
  size_t Row = threadIdx.x;
  unsigned Sum = 0;
  for (unsigned Column = 0; Column != Width; ++Column)
    Sum += In[Row * Width + Column];
  Out[Row] = Sum / Width % blockDim.x % gridDim.x;
}

// The hardware gives these a result. To LLVM they would be poison.
// MISSED: 'rotates' is not specialised: its constants would make
__global__ void rotates(unsigned *Out, unsigned By) {
  *Out = (*Out << By | *Out >> (32 - By)) / blockDim.x;
}
// MISSED: 'remains' is not specialised: its constants would make
__global__ void remains(unsigned *Out, unsigned By) { *Out %= By; }
// MISSED: 'converts' is not specialised: its constants would make
__global__ void converts(int *Out, float Limit) { *Out /= int(Limit); }
// MISSED: 'walks' is not specialised: its constants would make
__global__ void walks(unsigned *Out, unsigned Bits) {
  for (unsigned Bit = 0; Bit != Bits; ++Bit)
    Out[Bit + 1] = Out[0] >> Bit;
}

// CHECK-LABEL: .entry guarded__launch1(
__global__ void guarded(unsigned *Out, unsigned By) {
  *Out = By ? *Out / By : *Out / blockDim.x;
}

// Neither a pragma nor a private array may unroll these whole.
// CHECK-LABEL: .entry nested__launch1(
// CHECK-LABEL: .entry asked__launch1(
// MISSED-NOT: not specialised
__global__ void nested(float *Out, int Outer, int Inner) {
  float Own[80] = {};
  for (int I = 0; I < Outer; ++I)
    for (int J = I + 1; J < Inner; ++J)
      Own[J] = Own[J] * Own[I] + Out[J] / Own[J - 1];
  *Out = Own[Inner - 1];
}
__global__ void asked(float *Out, int Turns) {
#pragma unroll
  for (int I = 0; I < Turns; ++I)
    Out[I * 33] = Out[I * 33] * Out[I] + 1;
}

} // extern "C"

void launch(unsigned *In, unsigned *Out, float *Reals) {
  rows<<<3, 96>>>(In, Out, 12);
  rotates<<<1, 3>>>(Out, 0);
  remains<<<1, 1>>>(Out, 0);
  converts<<<1, 1>>>(reinterpret_cast<int *>(Out), 1e20f);
  walks<<<1, 1>>>(Out, 40);
  guarded<<<1, 3>>>(Out, 0);
  nested<<<1, 1>>>(Reals, 40, 80);
  asked<<<1, 1>>>(Reals, 1000);
}
