// Regions that nest and overlap, and timing over rotating blocks.
// LEVELS: 3
#include "../cases/check.h"

#include <hipshot/bench.h>
#include <hipshot/profiler.h>

#include <cmath>
#include <set>
#include <thread>

namespace bench = hipshot::bench;
namespace profiler = hipshot::profiler;

__global__ void accumulate(const unsigned *in, unsigned *out) {
  out[threadIdx.x] += in[threadIdx.x];
}

static void takeTime(hipStream_t stream) {
  HIP_OK(hipLaunchHostFunc(
      stream,
      [](void *) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
      },
      nullptr));
}

static void timesRegions() {
  hipStream_t a, b;
  HIP_OK(hipStreamCreate(&a));
  HIP_OK(hipStreamCreate(&b));
  profiler::Region first = profiler::start("first", a);
  profiler::Region other = profiler::start("other", b);
  takeTime(a);
  takeTime(b);
  profiler::Region second = profiler::start("second", a);
  profiler::Region inner = profiler::start("inner", a);
  takeTime(a);
  HIP_OK(profiler::stop(inner));
  HIP_OK(profiler::stop(first));
  HIP_OK(profiler::stop(other));
  takeTime(a);
  EXPECT(std::isnan(second.milliseconds()));
  EXPECT(hipGetLastError() == hipErrorIllegalState);
  HIP_OK(profiler::stop(second));
  EXPECT(profiler::stop(second) == hipErrorIllegalState);

  EXPECT(inner.milliseconds() > 9 && other.milliseconds() > 9);
  EXPECT(first.milliseconds() > inner.milliseconds() + 9);
  EXPECT(second.milliseconds() > inner.milliseconds() + 9);

  const profiler::Region orphan = profiler::start("orphan", b);
  HIP_OK(hipStreamDestroy(b));
  EXPECT(profiler::stop(orphan) == hipErrorInvalidHandle);
  HIP_OK(hipDeviceReset());
  EXPECT(std::isnan(first.milliseconds()));
  (void)hipGetLastError();
}

static void rotatesBlocks() {
  bench::Options options;
  options.blocks = 5, options.samples = 2, options.launchesPerSample = 5;
  bench::Rotation rotation(options);
  const Values values = sampleValues(70, 1);
  const auto in = rotation.input(values);
  const auto out = rotation.output<unsigned>(values.size());
  Values want = values;
  for (unsigned &value : want)
    value *= 3;

  // Each measurement starts from the inputs again.
  for (int repeat = 0; repeat < 2; ++repeat) {
    std::set<unsigned *> seen;
    const bench::Timing timing = rotation.measure([&](auto block) {
      seen.insert(block[in]);
      accumulate<<<1, 70>>>(block[in], block[out]);
    });
    HIP_OK(timing.error);
    EXPECT(timing.blocks == 5 && seen.size() == 5);
    EXPECT(timing.minMicroseconds > 0 &&
           timing.minMicroseconds <= timing.maxMicroseconds);
    expectEqual("last block", rotation.read(out), want);
  }
  EXPECT(rotation
             .measure([&](auto block) {
               accumulate<<<1, 0>>>(block[in], block[out]);
             })
             .error == hipErrorInvalidConfiguration);
}

static void exceedsTheCache() {
  hipDeviceProp_t properties;
  HIP_OK(hipGetDeviceProperties(&properties, 0));
  bench::Rotation rotation;
  rotation.output<char>(1 << 20);
  const size_t blocks = rotation.measure([](auto) {}).blocks;
  EXPECT(blocks << 20 > size_t(properties.l2CacheSize));

  rotation.output<double>(size_t(-1));
  EXPECT(rotation.measure([](auto) {}).error == hipErrorOutOfMemory);
}

int main() {
  timesRegions();
  rotatesBlocks();
  exceedsTheCache();
  return finish();
}
