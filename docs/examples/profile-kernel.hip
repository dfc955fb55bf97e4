// Times a kernel in place with regions, then with cold caches.
#include <hip/hip_runtime.h>
#include <hipshot/bench.h>
#include <hipshot/profiler.h>

#include <cstdio>
#include <vector>

constexpr int Count = 1 << 16, Block = 256;

__global__ void scale(const float *factor, float *values) {
  values[blockIdx.x * Block + threadIdx.x] *= *factor;
}

static bool timeRegions() {
  namespace profiler = hipshot::profiler;
  float *factor, *values;
  hipMalloc(&factor, sizeof(float));
  hipMalloc(&values, Count * sizeof(float));

  const profiler::Region whole = profiler::start("whole step");
  hipMemsetAsync(factor, 0, sizeof(float));
  hipMemsetAsync(values, 0, Count * sizeof(float));
  const profiler::Region kernel = profiler::start("scaling");
  scale<<<Count / Block, Block>>>(factor, values);
  profiler::stop(kernel);
  profiler::stop(whole);

  std::printf("scaling: %.3f ms of %.3f ms\n", kernel.milliseconds(),
              whole.milliseconds());
  return hipGetLastError() == hipSuccess;
}

static bool timeWithColdCaches() {
  hipshot::bench::Rotation rotation;
  const auto factor = rotation.input(std::vector<float>{1});
  const auto values = rotation.input(std::vector<float>(Count, 3));
  const hipshot::bench::Timing timing = rotation.measure([&](auto block) {
    scale<<<Count / Block, Block>>>(block[factor], block[values]);
  });

  std::printf("cold: %.1f us over %zu blocks\n", timing.medianMicroseconds,
              timing.blocks);
  return timing.error == hipSuccess && rotation.read(values).back() == 3;
}

int main() { return timeRegions() && timeWithColdCaches() ? 0 : 1; }
