// hipSetDevice must make the device's context current for other CUDA libraries,
// as cudaSetDevice does, and other calls must leave the thread's context alone.
#include "check.h"

#include <dlfcn.h>
#include <thread>

int main() {
  DeviceArray<unsigned> data(1);
  hipEvent_t event;
  HIP_OK(hipEventCreate(&event));
  HIP_OK(hipEventRecord(event));
  void *driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
  if (!driver)
    return finish();
  auto current = (int (*)(void **))dlsym(driver, "cuCtxGetCurrent");
  auto create =
      (int (*)(void **, unsigned, int))dlsym(driver, "cuCtxCreate_v2");
  auto destroy = (int (*)(void *))dlsym(driver, "cuCtxDestroy_v2");
  std::thread([&] {
    void *afterSetDevice = nullptr, *own = nullptr, *afterQuery = nullptr;
    HIP_OK(hipSetDevice(0));
    current(&afterSetDevice);
    EXPECT(afterSetDevice != nullptr);
    // Stands in for a second device's context.
    if (create(&own, 0, 0) != 0)
      return;
    HIP_OK(hipEventSynchronize(event));
    current(&afterQuery);
    EXPECT(afterQuery == own);
    destroy(own);
  }).join();
  return finish();
}
