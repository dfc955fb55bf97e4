// A warm launch makes no heap allocation outside the driver.
#include "Fixture.h"

#include <sanitizer/allocator_interface.h>

namespace hipshot::test {

static std::atomic<long> HeapAllocations;
static thread_local bool CountsAllocations = false;

class Heap : public RuntimeTest, public testing::WithParamInterface<int> {
protected:
  static void SetUpTestSuite() {
    __sanitizer_install_malloc_and_free_hooks(
        [](const volatile void *, size_t) {
          HeapAllocations += CountsAllocations && !InsideBackend;
        },
        [](const volatile void *) {});
  }

  template <class Action> static long allocationsIn(Action Act) {
    CountsAllocations = true;
    long Made = count(HeapAllocations, Act);
    CountsAllocations = false;
    return Made;
  }
};

TEST_P(Heap, WarmLaunchAllocatesNothing) {
  useDevice(GetParam());
  ASSERT_GT(allocationsIn([&] { makeCell(); }), 0);
  for (StreamKind Kind : {StreamKind::Null, StreamKind::NonBlocking}) {
    Stream &Queue = makeStream(Kind);
    Cell From = makeCell(), To = makeCell();
    Word Key = 0;
    auto Burst = [&] {
      for (int Index = 0; Index != 64; ++Index) {
        step(Queue, KernelKind(Index % KernelKinds), From, To, ++Key);
        std::swap(From, To);
      }
      EXPECT_OK(Queue.synchronize());
    };
    if (On->traits().Gathers)
      train(Queue, Burst);
    Burst();
    EXPECT_EQ(allocationsIn(Burst), 0);
    EXPECT_EQ(*From.Address, From.Want);
  }
}

TEST_P(Heap, GuardOfASpecialisedVariantAllocatesNothing) {
  useDevice(GetParam());
  ImageFacts Known = testFacts();
  constexpr uint32_t KeyOffset = offsetof(StirArguments, Key);
  Known.Kernels[Plain].Variants = {
      {"seven", {}, {{}, {1, 1, 1}, {{KeyOffset, 8, UINT64_MAX, 7}}}}};
  TestImage Linked(makeBundle({{TestImageId, encodeFacts(Known)}}));
  Word *State = makeCell().Address;
  auto HitAndMiss = [&] {
    for (Word Key : {7, 8})
      EXPECT_OK(
          launch(Linked.Descriptors[Plain], nullptr, {State, State, Key}));
    EXPECT_OK(On->drain());
  };
  EXPECT_EQ(count(Recorded.Variants, HitAndMiss), 1);
  EXPECT_EQ(allocationsIn(HitAndMiss), 0);
}

INSTANTIATE_TEST_SUITE_P(Devices, Heap, testing::Range(0, int{DeviceCount}));

} // namespace hipshot::test
