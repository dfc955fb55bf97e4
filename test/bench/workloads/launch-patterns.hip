// Ways of launching in which gathering has little to gain, and so could lose.
// Every launch feeds an order-sensitive checksum.
//
// Prints "name us" for each pattern: the median time of one burst and its wait.
#include "measure.h"

constexpr int Block = 256, MostBlocks = 128;
// Dependent multiplications that take about this long on an H100.
constexpr int Tiny = 0, Microseconds5 = 1800, Millisecond = 400000;

struct Buffer {
  unsigned Checksum, Values[MostBlocks * Block];
};

__device__ void churn(const Buffer *From, Buffer *To, int Steps, unsigned Key) {
  unsigned Index = blockIdx.x * Block + threadIdx.x;
  unsigned Value = From->Values[Index];
  for (int Step = 0; Step < Steps; ++Step)
    Value = Value * Value + Key;
  To->Values[Index] = Value;
  if (Index == 0)
    To->Checksum = From->Checksum * 3 + Key;
}

__global__ void inPlace(Buffer *State, int Steps, unsigned Key) {
  churn(State, State, Steps, Key);
}

/// Its table is what the launch before it wrote, so it cannot be chained.
__global__ void across(const Buffer *From, Buffer *To, int Steps,
                       unsigned Key) {
  churn(From, To, Steps, Key);
}

namespace {

class Sequence {
public:
  void launch(int Steps, int Blocks = MostBlocks) {
    launchWith(++LastKey, Steps, Blocks);
  }
  void launchWith(unsigned Key, int Steps, int Blocks) {
    inPlace<<<Blocks, Block>>>(Current, Steps, Key);
    Want = Want * 3 + Key;
  }
  void launchAcross(int Steps) {
    across<<<MostBlocks, Block>>>(Current, Other, Steps, ++LastKey);
    Want = Want * 3 + LastKey;
    std::swap(Current, Other);
  }
  void clearSpare() { HIP_OK(hipMemsetAsync(Other, 0, Block, nullptr)); }

  ~Sequence() {
    unsigned Got = 0;
    HIP_OK(hipMemcpy(&Got, Current, sizeof Got, hipMemcpyDeviceToHost));
    EXPECT(Got == Want);
  }

private:
  DeviceArray<Buffer> First{1}, Second{1};
  Buffer *Current = First.get(), *Other = Second.get();
  unsigned LastKey = 0, Want = 0;
};

void compute(int Microseconds) {
  using Clock = std::chrono::steady_clock;
  auto End = Clock::now() + std::chrono::microseconds(Microseconds);
  while (Clock::now() < End) {
  }
}

template <class Step>
void timeBursts(const std::string &Name, int Length, int Samples, Step Launch) {
  reportMedian(Name + "_burst" + std::to_string(Length), Samples, [&] {
    for (int Position = 0; Position < Length; ++Position)
      Launch(Position);
    HIP_OK(hipDeviceSynchronize());
  });
}

void timeKernels(const std::string &Name, int Steps, int Samples) {
  Sequence Work;
  for (int Length : {1, 2, 8, 64}) {
    if (Steps == Millisecond && Length > 8)
      break;
    timeBursts(Name, Length, Samples, [&](int) { Work.launch(Steps); });
    timeBursts(Name + "_unchained", Length, Samples,
               [&](int) { Work.launchAcross(Steps); });
  }
}

void timeMixtures(const std::string &Name, int Steps) {
  constexpr int Samples = 301;
  Sequence Work;
  timeBursts(Name + "_shrinking", 64, Samples, [&, Round = 0](int At) mutable {
    Round += At == 0;
    Work.launch(Steps, MostBlocks - At - Round % 32);
  });
  timeBursts(Name + "_fills", 24, Samples, [&](int At) {
    if (At % 3 == 0)
      Work.clearSpare();
    Work.launch(Steps);
  });
  for (int Gap : {2, 8})
    timeBursts(Name + "_gaps" + std::to_string(Gap) + "us", 16, Samples,
               [&](int) {
                 compute(Gap);
                 Work.launch(Steps);
               });
  timeBursts(Name + "_then_host", 6, Samples, [&](int At) {
    Work.launch(Steps);
    if (At == 5)
      compute(30);
  });
}

/// Each kernel has its own buffer and fills a small part of the device.
void timeIndependent(const std::string &Name, int Steps) {
  Sequence Work[8];
  timeBursts(Name + "_independent", 64, 301,
             [&](int At) { Work[At % 8].launchWith(At, Steps, 4); });
}

/// A program's only burst, which no cached graph helps.
void timeFirstBurst(int Length) {
  Sequence Work;
  Work.launch(Tiny);
  HIP_OK(hipDeviceSynchronize());
  auto Start = std::chrono::steady_clock::now();
  for (int Position = 0; Position < Length; ++Position)
    Work.launch(Tiny);
  HIP_OK(hipDeviceSynchronize());
  std::chrono::duration<double, std::micro> Took =
      std::chrono::steady_clock::now() - Start;
  std::printf("cold_burst%d %.2f\n", Length, Took.count());
}

} // namespace

int main() {
  for (int Length : {100, 1000}) {
    timeFirstBurst(Length);
    HIP_OK(hipDeviceReset());
  }
  timeKernels("1ms", Millisecond, 5);
  for (auto [Name, Steps] : {std::pair("tiny", Tiny), {"5us", Microseconds5}}) {
    timeKernels(Name, Steps, 501);
    timeMixtures(Name, Steps);
    timeIndependent(Name, Steps);
  }
  return failures;
}
