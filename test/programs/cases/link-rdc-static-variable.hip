// Under -fgpu-rdc, a kernel and the host must see the same static __device__
// variable, also when the host first names it after the kernel's definition.
// FLAGS: -fgpu-rdc
#include "check.h"

static __device__ int setting;

__global__ void fetch(int *out) { *out = setting; }

int main() {
  const int seven = 7;
  HIP_OK(hipMemcpyToSymbol(HIP_SYMBOL(setting), &seven, sizeof seven));
  DeviceArray<int> out(1);
  fetch<<<1, 1>>>(out.get());
  expectEqual("setting", out.read(), {7});
  return finish();
}
