// Thrust's common algorithms, against the standard library.
// REQUIRES: thrust
// Slow to compile, so built only for the device that runs it, as -O2 is.
// LEVELS: 2
#include "../cases/check.h"

#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

#include <numeric>

using OnDevice = thrust::device_vector<unsigned>;

#define ALL(Range) (Range).begin(), (Range).end()

constexpr unsigned Count = 20'011, Keys = 500;

static Values onHost(const OnDevice &Data) {
  Values Copy(Data.size());
  thrust::copy(ALL(Data), Copy.begin());
  return Copy;
}

struct IsOdd {
  __host__ __device__ bool operator()(unsigned Value) const {
    return Value % 2;
  }
};

static void checkReductions(const Values &Input, const OnDevice &In) {
  EXPECT(thrust::reduce(ALL(In)) == std::accumulate(ALL(Input), 0u));
  EXPECT(thrust::count_if(ALL(In), IsOdd()) ==
         std::count_if(ALL(Input), IsOdd()));
  EXPECT(thrust::max_element(ALL(In)) - In.begin() ==
         std::max_element(ALL(Input)) - Input.begin());
}

static void checkScanAndCopy(const Values &Input, const OnDevice &In) {
  OnDevice Out(Count);
  Values Want(Count);
  thrust::exclusive_scan(ALL(In), Out.begin(), 7u);
  std::exclusive_scan(ALL(Input), Want.begin(), 7u);
  expectEqual("exclusive_scan", onHost(Out), Want);

  Out.resize(thrust::copy_if(ALL(In), Out.begin(), IsOdd()) - Out.begin());
  Want.erase(std::copy_if(ALL(Input), Want.begin(), IsOdd()), Want.end());
  expectEqual("copy_if", onHost(Out), Want);
}

/// Groups the input by a key, and totals each group.
static void checkGrouping(const Values &Input, const OnDevice &In) {
  OnDevice Key(Count), Order(Count), Grouped(Count), Found(Keys), Totals(Keys);
  thrust::transform(ALL(In), Key.begin(),
                    [] __device__(unsigned Value) { return Value % Keys; });
  thrust::sequence(ALL(Order));
  thrust::stable_sort_by_key(ALL(Key), Order.begin());
  thrust::gather(ALL(Order), In.begin(), Grouped.begin());
  Values Want = Input;
  std::stable_sort(ALL(Want),
                   [](unsigned x, unsigned y) { return x % Keys < y % Keys; });
  expectEqual("stable_sort_by_key", onHost(Grouped), Want);

  thrust::reduce_by_key(ALL(Key), Grouped.begin(), Found.begin(),
                        Totals.begin());
  Values WantTotals(Keys), Sizes(Keys), Ends(Keys);
  for (unsigned Value : Input) {
    WantTotals[Value % Keys] += Value;
    ++Sizes[Value % Keys];
  }
  expectEqual("reduce_by_key", onHost(Totals), WantTotals);

  thrust::upper_bound(ALL(Key), ALL(Found), Totals.begin());
  std::partial_sum(ALL(Sizes), Ends.begin());
  expectEqual("upper_bound", onHost(Totals), Ends);

  Key.resize(thrust::unique(ALL(Key)) - Key.begin());
  expectEqual("unique", onHost(Key), onHost(Found));
}

int main() {
  Values Input = sampleValues(Count, 1);
  OnDevice In(ALL(Input));
  checkReductions(Input, In);
  checkScanAndCopy(Input, In);
  checkGrouping(Input, In);
  return finish();
}
