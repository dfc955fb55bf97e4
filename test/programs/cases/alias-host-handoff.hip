// A table that the kernel never writes can still change under it: the host
// rewrites it and then raises a flag. The read after the fence sees the new
// value.
#include "check.h"

__global__ void readAroundHandoff(const unsigned *table,
                                  volatile unsigned *flags, unsigned *out) {
  out[0] = table[0];
  __threadfence_system();
  flags[0] = 1;
  while (flags[1] == 0) {
  }
  __threadfence_system();
  out[1] = table[0];
}

int main() {
  unsigned *table, *flagStorage;
  HIP_OK(hipHostMalloc(&table, sizeof *table, hipHostMallocMapped));
  HIP_OK(hipHostMalloc(&flagStorage, 2 * sizeof *flagStorage,
                       hipHostMallocMapped));
  volatile unsigned *flags = flagStorage;
  *table = 3;
  flags[0] = flags[1] = 0;
  DeviceArray<unsigned> out(2);

  readAroundHandoff<<<1, 1>>>(table, flags, out.get());
  while (flags[0] == 0) {
  }
  *static_cast<volatile unsigned *>(table) = 7;
  std::atomic_thread_fence(std::memory_order_seq_cst);
  flags[1] = 1;
  expectEqual("before and after", out.read(), Values{3, 7});
  return finish();
}
