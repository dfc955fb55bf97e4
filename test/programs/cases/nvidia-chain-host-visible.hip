// griddepcontrol.wait makes the predecessor's writes visible to the next GRID.
// A host that polls the next kernel's flag must see them too.
// GPU-ONLY: it allows a launch one second, in which a CPU must also compile it
#include "check.h"

#include <chrono>

constexpr int Count = 1 << 15;

__global__ void produce(unsigned *data, unsigned value) {
  data[(blockIdx.x * blockDim.x + threadIdx.x) * 16] = value;
}

__global__ void announce(volatile unsigned *flag, unsigned value, bool fence) {
  if (fence)
    __threadfence_system();
  *flag = value;
}

int main() {
  using Clock = std::chrono::steady_clock;
  unsigned *data, *flag, value = 0;
  HIP_OK(hipHostMalloc(&data, Count * 64, hipHostMallocMapped));
  HIP_OK(hipHostMalloc(&flag, 4096, hipHostMallocMapped));
  *flag = 0;
  for (bool fence : {true, false}) {
    int early = 0, rounds = 0;
    for (auto end = Clock::now() + std::chrono::seconds(1); Clock::now() < end;
         ++rounds) {
      ++value;
      // Two of them, so that the pair is also gathered and chained in a graph.
      produce<<<Count / 256, 256>>>(data, ~value);
      produce<<<Count / 256, 256>>>(data, value);
      announce<<<1, 1>>>(flag, value, fence);
      auto deadline = Clock::now() + std::chrono::seconds(1);
      while (__atomic_load_n(flag, __ATOMIC_ACQUIRE) != value)
        if (Clock::now() > deadline) {
          std::puts("FAIL: no flag in 1 s");
          exitFailed();
        }
      bool stale = false;
      for (int n = Count - 1; n >= 0; n -= 7)
        stale |= __atomic_load_n(data + n * 16, __ATOMIC_RELAXED) != value;
      early += stale;
    }
    std::printf("fence %d: flag came before the data in %d of %d rounds\n",
                fence, early, rounds);
    EXPECT(early == 0);
  }
  HIP_OK(hipDeviceSynchronize());
  return finish();
}
