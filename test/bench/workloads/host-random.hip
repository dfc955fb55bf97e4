// Host code that draws from <random>, as programs do to make their inputs.
// Prints "name ns" of CPU time for each number.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <random>
#include <string>

/// Returns whether the numbers have the mean that they should.
template <class Engine, class Distribution>
static bool time(const char *Name, Distribution Draw, double Mean) {
  constexpr int Draws = 1000000;
  Engine Source(1);
  std::array<double, 9> Times{};
  double Sum = 0;
  for (double &Time : Times) {
    const std::clock_t Start = std::clock();
    for (int Turn = 0; Turn != Draws; ++Turn)
      Sum += Draw(Source);
    Time = 1e9 * double(std::clock() - Start) / CLOCKS_PER_SEC / Draws;
  }
  std::sort(Times.begin(), Times.end());
  std::printf("%s %.2f\n", Name, Times[Times.size() / 2]);
  return std::abs(Sum / Draws / Times.size() / Mean - 1) < 0.01;
}

template <class Engine> static bool timeAll(const std::string &Prefix) {
  auto Time = [&](const char *Name, auto Draw, double Mean) {
    return time<Engine>((Prefix + Name).c_str(), Draw, Mean);
  };
  return Time("normal_float", std::normal_distribution<float>(2), 2) &&
         Time("normal_double", std::normal_distribution<double>(2), 2) &&
         Time("uniform_float", std::uniform_real_distribution<float>(), 0.5) &&
         Time("uniform_double", std::uniform_real_distribution<>(), 0.5) &&
         Time("uniform_int", std::uniform_int_distribution<>(0, 100), 50);
}

int main() {
  return timeAll<std::mt19937>("twister_") &&
                 timeAll<std::default_random_engine>("default_")
             ? 0
             : 1;
}
