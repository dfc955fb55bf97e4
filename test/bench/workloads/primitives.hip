// Device-wide reduce, scan and sort of 32-bit keys: by hipCUB under Hipshot,
// and by NVIDIA's CUB under nvcc.
//
// Usage: primitives [log2 of the number of keys]
// Prints "name median_us", and exits with 1 on a wrong result.
#if defined(__NVCC__)
// First, since the baseline's header defines macros that would break it.
#include <cub/cub.cuh>
namespace library = cub;
#else
#include <hipcub/hipcub.hpp>
namespace library = hipcub;
#endif

#include "measure.h"

#include <numeric>

/// Times calls made back to back, so that the device's work sets the pace.
template <class Call> static void report(const char *Name, Call Algorithm) {
  constexpr int Calls = 10;
  size_t Bytes = 0;
  HIP_OK(Algorithm(nullptr, Bytes));
  DeviceArray<char> Storage(Bytes);
  std::vector<double> Times(11);
  for (double &Time : Times)
    Time = microsecondsOf([&] {
      for (int Done = 0; Done < Calls; ++Done)
        HIP_OK(Algorithm(Storage.get(), Bytes));
      HIP_OK(hipDeviceSynchronize());
    });
  std::printf("%s %.1f\n", Name, medianOf(Times) / Calls);
}

int main(int ArgumentCount, char **Arguments) {
  const int Count = 1 << (ArgumentCount > 1 ? std::atoi(Arguments[1]) : 25);
  const Values Keys = sampleValues(Count, 1);
  DeviceArray<unsigned> In(Keys), Out(Count);
  Values Sums(Count);
  std::partial_sum(Keys.begin(), Keys.end(), Sums.begin());

  report("reduce", [&](void *Storage, size_t &Bytes) {
    return library::DeviceReduce::Sum(Storage, Bytes, In.get(), Out.get(),
                                      Count);
  });
  EXPECT(Out.read()[0] == Sums.back());

  report("scan", [&](void *Storage, size_t &Bytes) {
    return library::DeviceScan::InclusiveSum(Storage, Bytes, In.get(),
                                             Out.get(), Count);
  });
  expectEqual("scan", Out.read(), Sums);

  report("sort", [&](void *Storage, size_t &Bytes) {
    return library::DeviceRadixSort::SortKeys(Storage, Bytes, In.get(),
                                              Out.get(), Count);
  });
  // Sorting on the host would take longer than all the rest.
  const Values Sorted = Out.read();
  auto Mix = [](Word Total, Word Key) {
    return Total + (Key * Key ^ Key << 29);
  };
  EXPECT(std::is_sorted(Sorted.begin(), Sorted.end()));
  EXPECT(std::accumulate(Sorted.begin(), Sorted.end(), Word{}, Mix) ==
         std::accumulate(Keys.begin(), Keys.end(), Word{}, Mix));
  return failures != 0;
}
