#include "backends/opencl/Arena.h"

#include <gtest/gtest.h>
#include <sanitizer/asan_interface.h>

#include <algorithm>
#include <cstring>
#include <random>

#include <sys/mman.h>
#include <unistd.h>

using hipshot::opencl::Arena;

namespace {

bool holdsOnly(const char *Start, size_t Size, char Value) {
  return *Start == Value && std::memcmp(Start, Start + 1, Size - 1) == 0;
}

bool isResident(char *Address) {
  unsigned char State = 0;
  char *Page = Address - reinterpret_cast<uintptr_t>(Address) % getpagesize();
  return mincore(Page, 1, &State) == 0 && (State & 1);
}

TEST(Arena, GivesZeroedBlocksThatDoNotOverlap) {
  struct Block {
    char *Base;
    size_t Size;
    char Value;
  };
  Arena Memory;
  std::vector<Block> Live;
  std::mt19937 Random(1);
  for (int Step = 0; Step != 3000; ++Step) {
    if (Live.size() > Random() % 200) {
      std::swap(Live[Random() % Live.size()], Live.back());
      const auto [Base, Size, Value] = Live.back();
      ASSERT_TRUE(holdsOnly(Base, Size, Value));
      ASSERT_EQ(Memory.sizeOf(Base), Size);
      ASSERT_TRUE(Memory.release(Base));
      Live.pop_back();
      continue;
    }
    const size_t Most = size_t{1} << Random() % 22;
    const size_t Size = Random() % Most + 1;
    auto *Base = static_cast<char *>(Memory.allocate(Size));
    ASSERT_EQ(reinterpret_cast<uintptr_t>(Base) % Arena::Alignment, 0u);
    ASSERT_TRUE(holdsOnly(Base, Size, 0));
    Live.push_back({Base, Size, char(Step | 1)});
    std::memset(Base, Live.back().Value, Size);
    // Makes it give back all that has been freed.
    if (Step % 100 == 0)
      Memory.release(Memory.allocate(Arena::MostKeptBytes + 1));
  }
}

TEST(Arena, KeepsABoundedAmountOfFreedMemory) {
  constexpr size_t Size = 1 << 20, Count = 3 * Arena::MostKeptBytes / Size;
  Arena Memory;
  std::vector<char *> Blocks;
  for (size_t I = 0; I != Count; ++I) {
    Blocks.push_back(static_cast<char *>(Memory.allocate(Size)));
    Blocks.back()[Size / 2] = 1;
    // This stays, so that no chunk becomes empty.
    Memory.allocate(Size);
  }
  for (char *Each : Blocks)
    Memory.release(Each);
  const size_t Resident = std::ranges::count_if(
      Blocks, [](char *Each) { return isResident(Each + Size / 2); });
  EXPECT_LE(Resident * Size, Arena::MostKeptBytes);
}

TEST(Arena, HasAMarginAndThenAFenceOnEachSide) {
  constexpr size_t Size = 4 << 20;
  Arena Memory;
  auto *Base = static_cast<char *>(Memory.allocate(Size));
  char *First = Base - Arena::MarginBytes;
  char *Last = Base + Size + Arena::MarginBytes - 1;
  *First = *Last = 1;
  EXPECT_FALSE(Arena::isFence(First) || Arena::isFence(Last));
  EXPECT_TRUE(Arena::isFence(First - 1) && Arena::isFence(Last + 1));
}

TEST(Arena, RefusesWhatItCannotDo) {
  Arena Memory;
  EXPECT_EQ(Memory.allocate(SIZE_MAX), nullptr);
  EXPECT_EQ(Memory.allocate(SIZE_MAX / 4), nullptr);
  EXPECT_FALSE(Memory.release(&Memory));
}

TEST(Arena, ShowsAddressSanitizerWhatIsAllocated) {
  Arena Memory;
  auto *Base = static_cast<char *>(Memory.allocate(100));
  EXPECT_EQ(__asan_region_is_poisoned(Base, 101), Base + 100);
  Memory.release(Base);
  EXPECT_TRUE(__asan_address_is_poisoned(Base));
}

} // namespace
