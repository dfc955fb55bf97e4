// Offsets may hold too much, but never too little.
#include "device/effects/Origins.h"

#include <gtest/gtest.h>

#include <random>

using namespace hipshot;

namespace {

/// A range, and one offset that it must hold.
struct Sample {
  Offsets Range;
  int64_t Member;
};

} // namespace

static bool holds(const Offsets &Range, int64_t Offset) {
  return Range.Min <= Offset && Offset <= Range.Max &&
         (Range.isExact() || (Offset - Range.Min) % Range.Stride == 0);
}

static Sample draw(std::mt19937_64 &Random, int Depth) {
  auto Magnitude = [&] {
    return int64_t(Random() % 9) << (Random() % 3 == 0 ? Random() % 40 : 0);
  };
  auto Number = [&] { return Random() % 2 ? Magnitude() : -Magnitude(); };
  if (Depth == 0) {
    int64_t Index = Number(), Scale = int64_t(Random() % 25) - 2;
    if (Random() % 2)
      return {Offsets::exactly(Index), Index};
    return {Offsets::multiples(Scale, Index - Magnitude(), Index + Magnitude()),
            Scale * Index};
  }
  Sample A = draw(Random, Depth - 1), B = draw(Random, Depth - 1);
  if (Random() % 2)
    return {A.Range.plus(B.Range), A.Member + B.Member};
  return {A.Range.including(B.Range), Random() % 2 ? A.Member : B.Member};
}

TEST(Offsets, HoldEveryOffsetThatCanReachAnObject) {
  std::mt19937_64 Random(1);
  for (int Round = 0; Round < 100000; ++Round) {
    auto [Range, Member] = draw(Random, Round % 4);
    // Far offsets must survive being brought back, too.
    Offsets Back = Range.plus(Offsets::exactly(8 - Member));
    ASSERT_TRUE(holds(Back, 8)) << "round " << Round;
    ASSERT_TRUE(holds(Back.unbounded(), 8)) << "round " << Round;
  }
}

TEST(Offsets, KeepALowerBoundWithoutAnUpperOne) {
  Offsets Range =
      Offsets::exactly(16).plus(Offsets::multiples(8, 0, INT64_MAX));
  EXPECT_FALSE(holds(Range, 8));
  EXPECT_FALSE(holds(Range, 20));
  EXPECT_TRUE(holds(Range, 4096));
}
