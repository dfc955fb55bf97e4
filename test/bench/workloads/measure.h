// What the workloads share: error checks, device arrays and a clock.
#pragma once

#include "../../programs/cases/check.h"

#include <algorithm>
#include <chrono>

template <class Run> double microsecondsOf(Run run) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  run();
  return std::chrono::duration<double, std::micro>(Clock::now() - start)
      .count();
}

inline double medianOf(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

/// Prints "name us": the median time of run(), after some runs to warm up.
template <class Run>
void reportMedian(const std::string &name, int samples, Run run) {
  std::vector<double> times;
  for (int sample = -1 - samples / 10; sample < samples; ++sample) {
    const double took = microsecondsOf(run);
    if (sample >= 0)
      times.push_back(took);
  }
  std::printf("%s %.2f\n", name.c_str(), medianOf(times));
}
