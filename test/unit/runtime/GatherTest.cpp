#include "Fixture.h"

#include "gather/GraphCache.h"

namespace hipshot::test {

using Gathering = RuntimeTest;

TEST_F(Gathering, RepeatedBurstNeedsFewCallsAndNoPatches) {
  Stream &Queue = makeStream();
  Cell State = makeCell();
  auto Burst = [&] {
    burst(Queue, State, 128);
    EXPECT_OK(Queue.synchronize());
  };
  train(Queue, Burst);
  EXPECT_EQ(count(Recorded.DirectLaunches, Burst), 0);
  EXPECT_EQ(count(Recorded.GraphLaunches, Burst), 7);
  EXPECT_EQ(count(Recorded.Patches, Burst), 0);
  EXPECT_EQ(count(Recorded.Kernels, Burst), 128);
  EXPECT_EQ(*State.Address, State.Want);
}

TEST_F(Gathering, ShortProgramBuildsNoGraph) {
  Stream &Queue = makeStream();
  Cell State = makeCell();
  burst(Queue, State, 50);
  EXPECT_OK(Queue.synchronize());
  EXPECT_EQ(Recorded.LiveGraphs, 0);
}

TEST_F(Gathering, SlowLaunchesAreNotHeld) {
  Stream &Queue = makeStream();
  Cell State = makeCell();
  holdOne(Queue, State);
  EXPECT_OK(Queue.synchronize());
  for (int Index = 0; Index != 100; ++Index) {
    advanceTime(20us);
    EXPECT_EQ(count(Recorded.Kernels, [&] { burst(Queue, State, 1); }), 1);
  }
}

TEST_F(Gathering, HeldLaunchStartsWithNoFurtherCallAndThePauseIsLearnt) {
  Stream &Queue = makeStream();
  Cell State = makeCell();
  holdOne(Queue, State);
  long Before = Recorded.Kernels;
  advanceTime(40us);
  ASSERT_TRUE(eventually([&] { return Recorded.Kernels != Before; }));
  EXPECT_OK(Queue.synchronize());
  EXPECT_EQ(count(Recorded.Kernels, [&] { burst(Queue, State, 2); }), 2);
}

TEST_F(Gathering, SharedStreamsGoStraightThrough) {
  Cell State = makeCell();
  auto IsDirect = [&](Stream &Queue) {
    EXPECT_OK(On->synchronize());
    return count(Recorded.Kernels, [&] { burst(Queue, State, 4); }) == 4;
  };
  Stream *Queues[] = {&makeStream(), &makeStream(StreamKind::Blocking),
                      &makeStream(StreamKind::Null)};
  for (Stream *Queue : Queues) {
    holdOne(*Queue, State);
    EXPECT_FALSE(IsDirect(*Queue));
    EXPECT_OK(On->synchronize());
  }
  Recorded.OtherClients = true;
  EXPECT_TRUE(IsDirect(*Queues[1]));
  EXPECT_TRUE(IsDirect(*Queues[2]));
  EXPECT_FALSE(IsDirect(*Queues[0]));
  void *Native = nullptr;
  EXPECT_OK(Queues[0]->shareNativeHandle(Native));
  EXPECT_TRUE(IsDirect(*Queues[0]));
}

TEST_F(Gathering, FailureOfHeldLaunchReachesTheNextWaitAndLosesNothingElse) {
  Stream &Queue = makeStream();
  Cell State = makeCell(), Filled = makeCell();
  holdOne(Queue, State);
  Recorded.FailingKey = 99;
  EXPECT_OK(launch(Code.Descriptors[Plain], Queue.handle(),
                   {State.Address, State.Address, 99}));
  burst(Queue, State, 1);
  EXPECT_OK(Queue.fill({.To = Filled.Address, .Width = sizeof(Word)}));
  EXPECT_EQ(On->synchronize().code(), Error::LaunchOutOfResources);
  EXPECT_EQ(*State.Address, State.Want);
  EXPECT_EQ(*Filled.Address, 0U);
  EXPECT_OK(On->synchronize());
}

TEST_F(Gathering, ChainsOnlyWhereNoEarlyLoadCanBeStale) {
  Stream &Queue = makeStream();
  Cell A = makeCell(), B = makeCell(), C = makeCell();
  auto After = [&](KernelKind Writer, std::atomic<long> &Counter,
                   KernelKind Kind, Cell &From, uint32_t Blocks = 1) {
    step(Queue, Writer, A, A, 1);
    Queue.flush();
    return count(Counter, [&] {
      step(Queue, Kind, From, C, 1, Blocks);
      Queue.flush();
    });
  };
  EXPECT_TRUE(After(Plain, Recorded.Chained, Plain, A));
  EXPECT_TRUE(After(Plain, Recorded.Chained, WithTable, B));
  EXPECT_TRUE(After(Plain, Recorded.Chained, NonCoherent, B));
  EXPECT_FALSE(After(Plain, Recorded.Chained, WithTable, A));
  EXPECT_FALSE(After(Plain, Recorded.Chained, NonCoherent, A));
  EXPECT_FALSE(After(Plain, Recorded.Chained, Opaque, B));
  EXPECT_FALSE(After(Opaque, Recorded.Chained, Plain, B));
  // Only a small grid of a loop-free kernel gives up its variant to be chained.
  EXPECT_TRUE(After(Plain, Recorded.Chained, LoopFreeWithTable, A));
  EXPECT_FALSE(After(Plain, Recorded.Variants, LoopFreeWithTable, A));
  EXPECT_TRUE(After(Plain, Recorded.Variants, LoopFreeWithTable, A, 100));
  EXPECT_TRUE(After(Plain, Recorded.Variants, WithTable, A));
}

TEST_F(Gathering, NothingThatTheHostMayWatchSharesAGraphWithEarlierWrites) {
  Stream &Queue = makeStream();
  auto DirectLaunchesTo = [&](MemoryKind Kind) {
    Cell State = makeCell(1, Kind);
    auto Burst = [&] {
      burst(Queue, State, 16);
      EXPECT_OK(Queue.synchronize());
    };
    train(Queue, Burst);
    EXPECT_LE(count(Recorded.Chained, Burst),
              Kind == MemoryKind::Device ? 16 : 0);
    return count(Recorded.DirectLaunches, Burst);
  };
  EXPECT_EQ(DirectLaunchesTo(MemoryKind::Device), 0);
  EXPECT_EQ(DirectLaunchesTo(MemoryKind::Managed), 0);
  EXPECT_EQ(DirectLaunchesTo(MemoryKind::Pinned), 15);
}

TEST_F(Gathering, IndependentKernelsOverlapUntilTheyStopBeingSo) {
  Stream &Queue = makeStream();
  Cell Cells[] = {makeCell(), makeCell(), makeCell(), makeCell()};
  auto Burst = [&](int Distance) {
    for (int Index = 0; Index != 25; ++Index)
      step(Queue, Plain, Cells[(Index + Distance) % 4], Cells[Index % 4], 1);
  };
  EXPECT_GT(
      count(Recorded.ForkedGraphs, [&] { train(Queue, [&] { Burst(0); }); }),
      0);
  Burst(3);
  EXPECT_OK(Queue.synchronize());
  for (const Cell &Each : Cells)
    EXPECT_EQ(*Each.Address, Each.Want);
}

TEST_F(Gathering, CacheIsBounded) {
  Stream &Queue = makeStream();
  Cell State = makeCell(), Table = makeCell();
  holdOne(Queue, State);
  for (unsigned Pattern = 0; Pattern != 400; ++Pattern)
    for (int Round = 0; Round != 12; ++Round) {
      for (int Index = 0; Index != 9; ++Index)
        step(Queue, Pattern * 2 >> Index & 1 ? Plain : NonCoherent, Table,
             State, 1);
      EXPECT_OK(Queue.synchronize());
    }
  EXPECT_EQ(Recorded.LiveGraphs, gather::GraphCache::MostGraphs);
  EXPECT_EQ(*State.Address, State.Want);
}

TEST_F(Gathering, WaitForDeviceVisitsOnlyItsOneBusyStream) {
  Stream &Queue = makeStream(), &Other = makeStream();
  Cell State = makeCell();
  auto Wait = [&] { EXPECT_OK(On->synchronize()); };
  burst(Other, State, 1);
  Wait();
  burst(Queue, State, 1);
  EXPECT_EQ(count(Recorded.DeviceWaits, Wait), 1);
  burst(Queue, State, 1);
  EXPECT_EQ(count(Recorded.DeviceWaits, Wait), 0);
  EXPECT_EQ(*State.Address, State.Want);
}

TEST_F(Gathering, WaitForDeviceIsSkippedOnlyIfAllWorkHasBeenWaitedFor) {
  Stream &Queue = makeStream(), &Idle = makeStream();
  Cell State = makeCell();
  auto DriverWaitsAfter = [&](Stream &Awaited, int LaterLaunches) {
    burst(Queue, State, 1);
    EXPECT_OK(Awaited.synchronize());
    burst(Queue, State, LaterLaunches);
    const long Before = Recorded.StreamWaits + Recorded.DeviceWaits;
    EXPECT_OK(On->synchronize());
    EXPECT_EQ(*State.Address, State.Want);
    return Recorded.StreamWaits + Recorded.DeviceWaits - Before;
  };
  EXPECT_OK(On->synchronize());
  EXPECT_EQ(DriverWaitsAfter(Queue, 0), 0);
  EXPECT_EQ(DriverWaitsAfter(Queue, 1), 1);
  EXPECT_EQ(DriverWaitsAfter(Idle, 0), 1);
  Recorded.OtherClients = true;
  EXPECT_EQ(DriverWaitsAfter(Queue, 0), 1);
}

} // namespace hipshot::test
