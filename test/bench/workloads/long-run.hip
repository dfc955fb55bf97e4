// What a long run leaves behind, and how late a held launch starts.
//
// Usage: long-run [launches in the long run]
// Prints "name value", in microseconds or KiB.
#include "sequence.h"

#include <ctime>
#include <fstream>
#include <thread>
#include <utility>

#include <unistd.h>

__global__ void publish(volatile unsigned *Flag, unsigned Value) {
  *Flag = Value;
}

namespace {

using Clock = std::chrono::steady_clock;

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

/// Watches, with no further call, until Flag is Value. Returns the longest time
/// in which no kernel changed it, which bounds how long a held launch waited.
double longestStall(const unsigned *Flag, unsigned Value) {
  Clock::duration Longest{};
  Clock::time_point Changed = Clock::now();
  for (unsigned Seen = __atomic_load_n(Flag, __ATOMIC_ACQUIRE);
       Seen != Value;) {
    unsigned Next = __atomic_load_n(Flag, __ATOMIC_ACQUIRE);
    if (std::exchange(Seen, Next) == Next)
      continue;
    Clock::time_point Now = Clock::now();
    Longest = std::max(Longest, Now - std::exchange(Changed, Now));
  }
  return std::chrono::duration<double, std::micro>(Longest).count();
}

/// The bursts' length varies, so that the runtime cannot foresee their end.
void timeProgress(hipStream_t Stream) {
  unsigned *Flag = nullptr, Value = 0;
  HIP_OK(hipHostMalloc(&Flag, sizeof *Flag, hipHostMallocMapped));
  *Flag = 0;
  std::vector<double> Stalls;
  for (unsigned Random : sampleValues(2000, 1)) {
    for (unsigned Position = 0; Position < 3 + Random % 20; ++Position)
      publish<<<1, 1, 0, Stream>>>(Flag, ++Value);
    Stalls.push_back(longestStall(Flag, Value));
    if (Random % 16 == 0)
      std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }
  std::sort(Stalls.begin(), Stalls.end());
  std::printf("stall_median %.1f\nstall_p99 %.1f\nstall_most %.1f\n",
              Stalls[Stalls.size() / 2], Stalls[Stalls.size() * 99 / 100],
              Stalls.back());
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
  return failures;
}
