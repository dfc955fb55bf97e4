// A blocking copy between two devices has finished when it returns.
// On the CPU, POCL_DEVICES="cpu cpu" gives two devices; with one, this passes.
// ENV: POCL_DEVICES="cpu cpu"
#include "check.h"

#include <unistd.h>

__global__ void fetch(unsigned *out, const unsigned *in) { *out = *in; }

int main() {
  int devices = 0;
  HIP_OK(hipGetDeviceCount(&devices));
  if (devices < 2)
    return finish();
  DeviceArray<unsigned> source(Values{7});
  HIP_OK(hipSetDevice(1));
  DeviceArray<unsigned> target(1), out(1);
  fetch<<<1, 1>>>(out.get(), target.get());
  HIP_OK(hipDeviceSynchronize());

  HIP_OK(hipSetDevice(0));
  HIP_OK(hipLaunchHostFunc(nullptr, [](void *) { usleep(300000); }, nullptr));
  HIP_OK(hipMemcpy(target.get(), source.get(), 4, hipMemcpyDeviceToDevice));
  HIP_OK(hipSetDevice(1));
  fetch<<<1, 1>>>(out.get(), target.get());
  expectEqual("copied value", out.read(), {7});
  return finish();
}
