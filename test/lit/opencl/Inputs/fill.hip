// The least program that needs the driver's compiler and linker.
#include "check.h"

__global__ void fill(unsigned *out) { out[threadIdx.x] = 7; }

int main() {
  DeviceArray<unsigned> out(8);
  fill<<<1, 4>>>(out.get());
  HIP_OK(hipGetLastError());
  expectEqual("out", out.read(), Values{7, 7, 7, 7, 0, 0, 0, 0});
  return finish();
}
