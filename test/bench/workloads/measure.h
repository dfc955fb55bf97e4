// What the workloads share: error checks, device arrays and a clock.
#pragma once

#include "../../programs/cases/check.h"

#include <algorithm>
#include <chrono>

/// Prints "name us": the median time of run(), after some runs to warm up.
template <class Run>
void reportMedian(const std::string &name, int samples, Run run) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  for (int sample = -1 - samples / 10; sample < samples; ++sample) {
    const Clock::time_point start = Clock::now();
    run();
    const std::chrono::duration<double, std::micro> took = Clock::now() - start;
    if (sample >= 0)
      times.push_back(took.count());
  }
  std::sort(times.begin(), times.end());
  std::printf("%s %.2f\n", name.c_str(), times[times.size() / 2]);
}
