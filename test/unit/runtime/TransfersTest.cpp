// Which fills and copies become launches.
#include "Fixture.h"

namespace hipshot::test {

class GatheredTransfers : public RuntimeTest {
protected:
  bool becomesLaunch(const Command &Work) {
    return count(Recorded.Transfers, [&] {
      const auto *Pattern = std::get_if<Fill>(&Work);
      EXPECT_OK(Pattern ? Queue.fill(*Pattern)
                        : Queue.copy(std::get<Copy>(Work)));
      EXPECT_OK(Queue.synchronize());
    });
  }
  bool joinsLaunch(const Command &Work) {
    burst(Queue, State, 1);
    return becomesLaunch(Work);
  }

  Stream &Queue = makeStream(StreamKind::Blocking);
  Cell State = makeCell();
  char *Block = take(1 << 20);
};

TEST_F(GatheredTransfers, OnlyFollowALaunch) {
  const Fill Work{Block, 1, 1, 8};
  EXPECT_FALSE(becomesLaunch(Work));
  EXPECT_TRUE(joinsLaunch(Work));
  EXPECT_FALSE(becomesLaunch(Work));
  burst(Queue, State, 1);
  EXPECT_OK(On->synchronize());
  EXPECT_FALSE(becomesLaunch(Work));
  Recorded.OtherClients = true;
  burst(Queue, State, 1);
  EXPECT_FALSE(joinsLaunch(Work));
}

TEST_F(GatheredTransfers, AreSmallRowsOfTheDevicesOwnMemory) {
  EXPECT_TRUE(joinsLaunch(Fill{Block, 1, 1, 1 << 20}));
  EXPECT_FALSE(joinsLaunch(Fill{Block, 1, 1, (1 << 20) - 1}));
  EXPECT_FALSE(joinsLaunch(Fill{Block, 1, 1, 8, 2, 16}));
  EXPECT_FALSE(joinsLaunch(Fill{Block + 1, 1, 4, 8}));
  EXPECT_TRUE(joinsLaunch(Copy{Block, Block + 8, 8}));
  EXPECT_FALSE(joinsLaunch(Copy{Block, Block + 7, 8}));
  EXPECT_FALSE(joinsLaunch(Copy{Block, take(8, MemoryKind::Pinned), 8}));
  EXPECT_FALSE(joinsLaunch(Copy{take(8, MemoryKind::Managed), Block, 8}));
  useDevice(DirectDevice);
  EXPECT_FALSE(joinsLaunch(Copy{Block, take(8), 8}));
}

TEST_F(GatheredTransfers, AreChainedInGraphs) {
  Cell Key = makeCell();
  auto Steps = [&] {
    for (uint32_t Index = 0; Index != 32; ++Index) {
      EXPECT_OK(Queue.fill({Key.Address, Index, 4, sizeof(Word)}));
      Key.Want = 0x100000001U * Index;
      step(Queue, LoopFreeWithTable, Key, State, 0);
    }
    EXPECT_OK(Queue.synchronize());
  };
  train(Queue, Steps);
  EXPECT_EQ(count(Recorded.Fills, Steps), 1);
  EXPECT_LT(count(Recorded.DirectLaunches, Steps), 8);
  EXPECT_GT(count(Recorded.Chained, Steps), 48);
  EXPECT_EQ(*State.Address, State.Want);
}

} // namespace hipshot::test
