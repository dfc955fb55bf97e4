// The order in which hipRAND's default generator deals out random numbers:
// many XORWOW subsequences take turns. Not thread-safe.
#pragma once

#include <rocrand/rocrand_kernel.h>

#include <cstdint>
#include <vector>

namespace hipshot {

class RandomSequence {
public:
  using Engine = rocrand_state_xorwow;

  void setSeed(uint64_t Value) {
    Seed = Value;
    Engines.clear();
  }
  void setOffset(uint64_t Value) {
    Offset = Value;
    Engines.clear();
  }

  /// The engine whose turn it is.
  Engine &current() {
    if (Engines.empty())
      start();
    return Engines[Turn];
  }
  void advance() { Turn = (Turn + 1) % EngineCount; }

private:
  /// The threads that rocRAND launches in its default ordering.
  static constexpr size_t EngineCount = 131072;

  void start() {
    Engine Next;
    rocrand_init(Seed, 0, Offset / EngineCount, &Next);
    Turn = Offset % EngineCount;
    Engines.reserve(EngineCount);
    for (size_t Index = 0; Index < EngineCount; ++Index) {
      Engines.push_back(Next);
      if (Index < Turn)
        rocrand(&Engines.back());
      skipahead_subsequence(1, &Next);
    }
  }

  uint64_t Seed = ROCRAND_XORWOW_DEFAULT_SEED, Offset = 0;
  std::vector<Engine> Engines;
  size_t Turn = 0;
};

} // namespace hipshot
