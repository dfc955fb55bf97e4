// Arrays and textures are the driver's. A fetch is a read: it leaves the kernel
// its table variant, and keeps it from starting early.
// RUN: hipshot -O2 --offload-arch=sm_90 %s -o %t
// RUN: %with_double %t | FileCheck %s --implicit-check-not=gives
#include <hip/hip_runtime.h>

extern "C" __global__ void bump(float *Out) { ++Out[threadIdx.x]; }

extern "C" __global__ void shade(hipTextureObject_t Texture, const float *Table,
                                 float *Out, int Count) {
  for (int I = 0; I != Count; ++I)
    Out[I] = tex2D<float>(Texture, I, 0) * Table[I];
}

int main() {
  hipArray_t Array;
  hipChannelFormatDesc Format = hipCreateChannelDesc<ushort2>();
  hipMallocArray(&Array, &Format, 3, 2);
  // CHECK: create array 3x2x0 format 2 channels 2 flags 0
  int Texels[] = {1, 2, 3, 4, 5, 6}, Last = 0;
  hipMemcpyToArray(Array, 0, 0, Texels, 24, hipMemcpyHostToDevice);
  hipMemcpyFromArray(&Last, Array, 8, 1, 4, hipMemcpyDeviceToHost);
  printf("last %d\n", Last);
  // CHECK: copy 12x2x1
  // CHECK: copy 4x1x1
  // CHECK: last 6

  hipResourceDesc Resource{hipResourceTypeArray, {{Array}}};
  hipTextureDesc Reading{};
  Reading.filterMode = hipFilterModeLinear;
  Reading.readMode = hipReadModeNormalizedFloat;
  hipTextureObject_t Texture;
  hipCreateTextureObject(&Texture, &Resource, &Reading, nullptr);
  // CHECK: create texture over type 0, {{.*}} mode 1 filter 1 flags 0

  float *Table, *Out, *Other;
  for (float **Each : {&Table, &Out, &Other})
    hipMalloc(Each, 1000);
  bump<<<1, 1>>>(Other);
  shade<<<1, 1>>>(Texture, Table, Out, 9);
  bump<<<1, 1>>>(Other);
  hipDestroyTextureObject(Texture);
  // CHECK:      launch bump
  // CHECK-NEXT: launch shade{{[^ ]+}} {{.*}} alone
  // CHECK-NEXT: launch bump {{.*}} chained
  // CHECK-NEXT: synchronize
  // CHECK-NEXT: destroy texture
  hipDeviceReset();
  // CHECK: destroy array
}
