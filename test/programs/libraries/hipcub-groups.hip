// hipCUB's algorithms for a warp and for a block, against the standard library.
// REQUIRES: hipcub
// LEVELS: 3
#include "../device/on-device.h"

#include <hipcub/hipcub.hpp>

#include <numeric>

constexpr int Threads = 128, Items = 4, Tile = Threads * Items, Blocks = 3;
constexpr int Lanes = 32, Bins = 64;

/// Has Work turn each thread's items of the input into its items of the result.
template <class Work>
static Values transformItems(const Values &Input, Work Run) {
  DeviceArray<unsigned> Data(Input);
  checkOnDevice(Blocks, Threads, [Run, All = Data.get()] __device__ {
    unsigned Own[Items], *Start = All + blockIdx.x * Tile;
    hipcub::LoadDirectBlocked(threadIdx.x, Start, Own);
    Run(Own);
    hipcub::StoreDirectBlocked(threadIdx.x, Start, Own);
  });
  return Data.read();
}

/// Applies Model to each run of Length values.
template <class Work>
static Values inRuns(Values Data, int Length, Work Model) {
  for (auto Start = Data.begin(); Start != Data.end(); Start += Length)
    Model(Start, Start + Length);
  return Data;
}

static void sumModel(Values::iterator First, Values::iterator Last) {
  *First = std::accumulate(First, Last, 0u);
}

static void scanModel(Values::iterator First, Values::iterator Last) {
  std::partial_sum(First, Last, First);
}

static void sortModel(Values::iterator First, Values::iterator Last) {
  std::sort(First, Last);
}

static void checkWarps(const Values &Input) {
  expectEqual("warp reduce",
              transformItems(
                  Input,
                  [] __device__(auto &Own) {
                    using Reduce = hipcub::WarpReduce<unsigned, Lanes>;
                    __shared__ Reduce::TempStorage Storage[Threads / Lanes];
                    unsigned Sum = Reduce(Storage[threadIdx.x / Lanes])
                                       .Sum(Own[0] + Own[1] + Own[2] + Own[3]);
                    if (threadIdx.x % Lanes == 0)
                      Own[0] = Sum;
                  }),
              inRuns(Input, Lanes * Items, sumModel));

  expectEqual("scan of half a warp",
              transformItems(
                  Input,
                  [] __device__(auto &Own) {
                    using Scan = hipcub::WarpScan<unsigned, 16>;
                    __shared__ Scan::TempStorage Storage[Threads / 16];
                    unsigned Sum = 0;
                    Scan(Storage[threadIdx.x / 16])
                        .ExclusiveSum(Own[0] + Own[1] + Own[2] + Own[3], Sum);
                    for (unsigned &Item : Own)
                      Item = Sum += Item;
                  }),
              inRuns(Input, 16 * Items, scanModel));

  expectEqual(
      "warp sort",
      transformItems(
          Input,
          [] __device__(auto &Own) {
            using Sort = hipcub::WarpMergeSort<unsigned, Items, Lanes>;
            __shared__ Sort::TempStorage Storage[Threads / Lanes];
            Sort(Storage[threadIdx.x / Lanes]).Sort(Own, std::less<unsigned>());
          }),
      inRuns(Input, Lanes * Items, sortModel));
}

static void checkBlocks(const Values &Input) {
  expectEqual("block reduce",
              transformItems(Input,
                             [] __device__(auto &Own) {
                               using Reduce =
                                   hipcub::BlockReduce<unsigned, Threads>;
                               __shared__ Reduce::TempStorage Storage;
                               unsigned Sum = Reduce(Storage).Sum(Own);
                               if (threadIdx.x == 0)
                                 Own[0] = Sum;
                             }),
              inRuns(Input, Tile, sumModel));

  expectEqual(
      "block scan",
      transformItems(Input,
                     [] __device__(auto &Own) {
                       using Scan =
                           hipcub::BlockScan<unsigned, Threads,
                                             hipcub::BLOCK_SCAN_WARP_SCANS>;
                       __shared__ Scan::TempStorage Storage;
                       Scan(Storage).InclusiveSum(Own, Own);
                     }),
      inRuns(Input, Tile, scanModel));

  expectEqual(
      "block sort",
      transformItems(Input,
                     [] __device__(auto &Own) {
                       using Sort =
                           hipcub::BlockRadixSort<unsigned, Threads, Items>;
                       __shared__ Sort::TempStorage Storage;
                       Sort(Storage).Sort(Own);
                     }),
      inRuns(Input, Tile, sortModel));
}

template <hipcub::BlockHistogramAlgorithm Method>
static void checkHistogram(const Values &Input) {
  expectEqual(
      "block histogram",
      transformItems(
          Input,
          [] __device__(auto &Own) {
            using Histogram =
                hipcub::BlockHistogram<unsigned, Threads, Items, Bins, Method>;
            __shared__ typename Histogram::TempStorage Storage;
            __shared__ unsigned Counts[Bins];
            for (unsigned &Item : Own)
              Item %= Bins;
            Histogram(Storage).Histogram(Own, Counts);
            __syncthreads();
            for (int Index = 0; Index < Items; ++Index)
              Own[Index] = Counts[(threadIdx.x * Items + Index) % Bins];
          }),
      inRuns(Input, Tile, [](auto First, auto Last) {
        Values Counts(Bins);
        std::for_each(First, Last,
                      [&](unsigned Item) { ++Counts[Item % Bins]; });
        for (int Index = 0; Index < Tile; ++Index)
          First[Index] = Counts[Index % Bins];
      }));
}

int main() {
  Values Input = sampleValues(Blocks * Tile, 1);
  checkWarps(Input);
  checkBlocks(Input);
  checkHistogram<hipcub::BLOCK_HISTO_ATOMIC>(Input);
  checkHistogram<hipcub::BLOCK_HISTO_SORT>(Input);
  return finish();
}
