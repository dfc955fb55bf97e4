// hipCUB's device-wide algorithms, against the standard library.
// REQUIRES: hipcub
// Slow to compile, so built only for the device that runs it, as -O2 is.
// LEVELS: 2
#include "../cases/check.h"

#include <hipcub/device/device_histogram.hpp>
#include <hipcub/device/device_radix_sort.hpp>
#include <hipcub/device/device_reduce.hpp>
#include <hipcub/device/device_scan.hpp>
#include <hipcub/device/device_select.hpp>

#include <numeric>

/// Calls Algorithm to learn how much storage it needs, and again with that.
template <class Call> static void withStorage(Call Algorithm) {
  size_t Bytes = 0;
  HIP_OK(Algorithm(nullptr, Bytes));
  DeviceArray<char> Storage(Bytes);
  HIP_OK(Algorithm(Storage.get(), Bytes));
  HIP_OK(hipDeviceSynchronize());
}

#define RUN(Algorithm, ...)                                                    \
  withStorage([&](void *Storage, size_t &Bytes) {                              \
    return hipcub::Algorithm(Storage, Bytes, __VA_ARGS__);                     \
  })

static void checkReduce(const Values &Input) {
  DeviceArray<unsigned> In(Input), Out(1);
  RUN(DeviceReduce::Sum, In.get(), Out.get(), int(Input.size()));
  expectEqual("reduce", Out.read(),
              {std::accumulate(Input.begin(), Input.end(), 0u)});
}

/// Blocks pass a value of 32 bits with its flag in one word, and one of 64 bits
/// behind fences.
template <class Number> static void checkScan(const Values &Input) {
  std::vector<Number> Want(Input.begin(), Input.end());
  DeviceArray<Number> In(Want), Out(Want.size());
  RUN(DeviceScan::InclusiveSum, In.get(), Out.get(), Want.size());
  std::partial_sum(Want.begin(), Want.end(), Want.begin());
  expectEqual("scan", Out.read(), Want);
}

static void checkSort(Values Input) {
  DeviceArray<unsigned> In(Input), Out(Input.size());
  RUN(DeviceRadixSort::SortKeys, In.get(), Out.get(), int(Input.size()));
  std::sort(Input.begin(), Input.end());
  expectEqual("sort", Out.read(), Input);
}

/// hipCUB sorts this way only past 2^20 keys, which takes a CPU too long.
static void checkRadixPasses(Values Input) {
  using Default = rocprim::default_config;
  using NoMerging = rocprim::radix_sort_config<Default, Default, Default, 0>;
  DeviceArray<unsigned> In(Input), Out(Input.size());
  withStorage([&](void *Storage, size_t &Bytes) {
    return rocprim::radix_sort_keys<NoMerging>(
        Storage, Bytes, static_cast<const unsigned *>(In.get()), Out.get(),
        int(Input.size()));
  });
  std::sort(Input.begin(), Input.end());
  expectEqual("radix passes", Out.read(), Input);
}

struct DividesByThree {
  __host__ __device__ bool operator()(unsigned Value) const {
    return Value % 3 == 0;
  }
};

static void checkSelect(const Values &Input) {
  DeviceArray<unsigned> In(Input), Out(Input.size()), Count(1);
  RUN(DeviceSelect::If, In.get(), Out.get(), Count.get(), Input.size(),
      DividesByThree());
  Values Want, Got = Out.read();
  std::copy_if(Input.begin(), Input.end(), std::back_inserter(Want),
               DividesByThree());
  Got.resize(Count.read()[0]);
  expectEqual("select", Got, Want);
}

static void checkHistogram(Values Input) {
  constexpr unsigned Bins = 100, BinWidth = 10;
  Values Want(Bins);
  for (unsigned &Value : Input)
    ++Want[(Value %= Bins * BinWidth) / BinWidth];
  DeviceArray<unsigned> In(Input), Out(Bins);
  RUN(DeviceHistogram::HistogramEven, In.get(), Out.get(), Bins + 1, 0u,
      Bins * BinWidth, int(Input.size()));
  expectEqual("histogram", Out.read(), Want);
}

int main() {
  for (size_t Count : {1, 1000, 20'011}) {
    Values Input = sampleValues(Count, 1);
    checkReduce(Input);
    checkScan<unsigned>(Input);
    checkScan<Word>(Input);
    checkSort(Input);
    checkSelect(Input);
    checkHistogram(Input);
  }
  checkRadixPasses(sampleValues(12'001, 2));
  return finish();
}
