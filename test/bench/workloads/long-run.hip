// What a launch costs beside many idle streams and live allocations, what a
// long run leaves behind, and how late a held launch starts.
//
// Usage: launch-scaling [launches in the long run]
// Prints "name value", in microseconds or KiB.
#include "measure.h"

#include <ctime>
#include <fstream>
#include <thread>

#include <unistd.h>

__global__ void advance(const unsigned *Table, unsigned *State, unsigned Key) {
  for (unsigned I = 0; I <= Key % 2; ++I)
    *State = *State * 3 + Table[I] + Key;
}

__global__ void publish(volatile unsigned *Flag, unsigned Value) {
  *Flag = Value;
}

namespace {

using Clock = std::chrono::steady_clock;

class Sequence {
public:
  void burst(hipStream_t Stream, int Length) {
    for (int Position = 0; Position < Length; ++Position) {
      advance<<<1, 1, 0, Stream>>>(Table.get(), State.get(), ++Key);
      for (unsigned I = 0; I <= Key % 2; ++I)
        Want = Want * 3 + I + Key;
    }
    HIP_OK(hipDeviceSynchronize());
  }
  ~Sequence() { expectEqual("state", State.read(), {Want}); }

private:
  DeviceArray<unsigned> Table{Values{0, 1}}, State{1};
  unsigned Key = 0, Want = 0;
};

void timeLaunches(const std::string &Name, hipStream_t Stream) {
  Sequence Work;
  reportMedian("null_stream_" + Name, 501, [&] { Work.burst(nullptr, 128); });
  reportMedian("stream_" + Name, 501, [&] { Work.burst(Stream, 128); });
  reportMedian("round_trip_" + Name, 2001, [&] { Work.burst(Stream, 1); });
}

void timeCrowded(hipStream_t Stream) {
  std::vector<hipStream_t> Idle(1000);
  Sequence Work;
  for (hipStream_t &Each : Idle) {
    HIP_OK(hipStreamCreate(&Each));
    Work.burst(Each, 1);
  }
  std::vector<void *> Blocks(100000);
  for (void *&Each : Blocks)
    HIP_OK(hipMalloc(&Each, 64));
  timeLaunches("crowded", Stream);
  for (hipStream_t Each : Idle)
    HIP_OK(hipStreamDestroy(Each));
}

long residentKibibytes() {
  long Pages = 0;
  std::ifstream("/proc/self/statm") >> Pages >> Pages;
  return Pages * sysconf(_SC_PAGESIZE) / 1024;
}

/// Bursts of every length, so that the caches stay under pressure.
void measureLongRun(hipStream_t Stream, long Launches) {
  Sequence Work;
  long Done = 0;
  unsigned Random = 1;
  for (auto [Name, End] :
       {std::pair("tenth", Launches / 10), {"end", Launches}}) {
    while (Done < End) {
      Random = Random * 1664525 + 1013904223;
      int Length = 1 + (Random >> 22);
      Work.burst(Stream, Length);
      Done += Length;
    }
    std::printf("resident_kib_at_%s %ld\n", Name, residentKibibytes());
  }
}

/// From a burst's last launch until its result shows, with no further call. The
/// length varies, so that the runtime cannot foresee the end.
void timeProgress(hipStream_t Stream) {
  unsigned *Flag = nullptr, Value = 0;
  HIP_OK(hipHostMalloc(&Flag, sizeof *Flag, hipHostMallocMapped));
  *Flag = 0;
  std::vector<double> Times;
  for (unsigned Random : sampleValues(1000, 1)) {
    for (unsigned Position = 0; Position < 3 + Random % 20; ++Position)
      publish<<<1, 1, 0, Stream>>>(Flag, ++Value);
    Clock::time_point Start = Clock::now();
    while (__atomic_load_n(Flag, __ATOMIC_ACQUIRE) != Value) {
    }
    Times.push_back(
        std::chrono::duration<double, std::micro>(Clock::now() - Start)
            .count());
    if (Random % 16 == 0)
      std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }
  std::sort(Times.begin(), Times.end());
  std::printf("unwaited_finish_median %.1f\nunwaited_finish_p99 %.1f\n",
              Times[500], Times[990]);
  HIP_OK(hipHostFree(Flag));
}

void measureIdle() {
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  std::clock_t Start = std::clock();
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  std::printf("cpu_us_in_200ms_idle %ld\n", std::clock() - Start);
}

} // namespace

int main(int ArgumentCount, char **Arguments) {
  hipStream_t Stream = nullptr;
  HIP_OK(hipStreamCreate(&Stream));
  timeProgress(Stream);
  measureIdle();
  measureLongRun(Stream, ArgumentCount > 1
                             ? std::strtol(Arguments[1], nullptr, 10)
                             : 10000000);
  timeLaunches("alone", Stream);
  timeCrowded(Stream);
  return failures;
}
