// hipDeviceSetLimit must take effect although the module was preloaded by
// hipMalloc, and although the kernel already sits in cached graphs.
// MAY-REFUSE: spirv64
#include "check.h"

__device__ __noinline__ unsigned descend(unsigned depth, unsigned seed) {
  volatile unsigned frame[32];
  for (unsigned n = 0; n < 32; ++n)
    frame[(n + seed) % 32] = depth;
  unsigned below = depth ? descend(depth - 1, seed + 1) : 0;
  return below + frame[seed % 32];
}

__global__ void recurse(const unsigned *depth, unsigned *out) {
  out[threadIdx.x] = descend(*depth, threadIdx.x);
}

__global__ void allocate(unsigned *got) {
  void *volatile block = malloc(32 << 20);
  *got = block != nullptr;
  free(block);
}

int main() {
  DeviceArray<unsigned> depth(Values{1}), out(64), got(1);
  hipError_t heap = hipDeviceSetLimit(hipLimitMallocHeapSize, 128 << 20);
  (void)hipGetLastError();
  allocate<<<1, 1>>>(got.get());
  std::printf("heap limit after hipMalloc: %s, 32 MiB block %u\n",
              hipGetErrorName(heap), got.read()[0]);
  EXPECT(heap == hipSuccess && got.read()[0] == 1);

  auto burst = [&] {
    for (int n = 0; n < 65; ++n)
      recurse<<<1, 64>>>(depth.get(), out.get());
    HIP_OK(hipDeviceSynchronize());
  };
  for (int round = 0; round < 60; ++round)
    burst();
  HIP_OK(hipDeviceSetLimit(hipLimitStackSize, 16 << 10));
  depth.write({50});
  for (int round = 0; round < 4; ++round)
    burst();
  expectEqual("deep recursion", out.read(), Values(64, 50 * 51 / 2));
  return finish();
}
