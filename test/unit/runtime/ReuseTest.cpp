// Which freed blocks are kept, and when they are given back.
#include "Fixture.h"
#include "memory/BlockCache.h"

namespace hipshot::test {

class Reuse : public RuntimeTest {
protected:
  bool isKeptWhenFreed(char *Block) {
    give(Block);
    return BlockCache::holds(Block);
  }
  size_t freeBytes() {
    size_t Free = 0, Total = 0;
    EXPECT_OK(memoryUse(*On, Free, Total));
    return Free;
  }

  static constexpr size_t Limit = DeviceBytes / BlockCache::DeviceShare;
};

TEST_F(Reuse, GivesABlockAgainAsANewAllocation) {
  char *First = take(8000);
  const Allocation Old = *findAllocation(First);
  give(First);
  EXPECT_EQ(take(7200), First);
  const Allocation New = *findAllocation(First);
  EXPECT_EQ(New.Size, 7200U);
  EXPECT_NE(New.Id, Old.Id);
  EXPECT_EQ(checkBounds(Fill{First, 0, 1, 7201}).code(), Error::InvalidValue);
  give(First);
  EXPECT_EQ(take(8000), First);
}

TEST_F(Reuse, GivesOnlyABlockThatSuits) {
  char *Kept = take(8000, MemoryKind::Pinned, 4);
  give(Kept);
  EXPECT_NE(take(8001, MemoryKind::Pinned, 4), Kept);
  EXPECT_NE(take(7000, MemoryKind::Pinned, 4), Kept);
  EXPECT_NE(take(8000, MemoryKind::Pinned), Kept);
  EXPECT_NE(take(8000, MemoryKind::Device, 4), Kept);
  EXPECT_EQ(take(8000, MemoryKind::Pinned, 4), Kept);
}

TEST_F(Reuse, KeepsNothingThatOthersMayStillUse) {
  EXPECT_FALSE(isKeptWhenFreed(take(100, MemoryKind::Managed)));
  Allocation Exported = *findAllocation(take(100));
  Exported.IsExported = true;
  addAllocation(Exported);
  EXPECT_FALSE(isKeptWhenFreed(Exported.Base));

  char *First = take(100), *Second = take(100);
  useDevice(DirectDevice);
  Cell State = makeCell();
  Stream &Peer = makeStream();
  burst(Peer, State, 1);
  EXPECT_FALSE(isKeptWhenFreed(First));
  EXPECT_OK(Peer.synchronize());
  EXPECT_TRUE(isKeptWhenFreed(Second));
}

TEST_F(Reuse, FreeingWaitsForTheDevice) {
  Cell State = makeCell();
  holdOne(makeStream(), State);
  EXPECT_TRUE(isKeptWhenFreed(take(100)));
  EXPECT_EQ(*State.Address, State.Want);
}

TEST_F(Reuse, RefusesAKeptBlockAsFreed) {
  char *Kept = take(100, MemoryKind::Pinned), *Live = take(100);
  give(Kept);
  Stream &Queue = makeStream();
  EXPECT_EQ(Queue.copy({Live, Kept + 99, 1}).code(), Error::InvalidValue);
  EXPECT_EQ(Queue.copy({Kept, Live, 1}).code(), Error::InvalidValue);
  EXPECT_EQ(registerHost(*On, Kept, 100, 0).code(), Error::InvalidValue);
}

TEST_F(Reuse, ReportsAFaultAsTheDriverWould) {
  give(take(100));
  Recorded.HasFault = true;
  void *Block = nullptr;
  EXPECT_EQ(allocate(*On, MemoryKind::Device, 100, 0, Block).code(),
            Error::IllegalAddress);
  EXPECT_EQ(Block, nullptr);
}

TEST_F(Reuse, DropsTheOldestBeyondItsBounds) {
  EXPECT_FALSE(isKeptWhenFreed(take(Limit + 1)));
  char *Large[] = {take(Limit / 2 - 1), take(Limit / 2 - 1), take(7)};
  std::ranges::for_each(Large, give);
  EXPECT_FALSE(BlockCache::holds(Large[0]));
  EXPECT_TRUE(BlockCache::holds(Large[1]));

  std::vector<char *> Small(BlockCache::MostBlocks + 1);
  std::ranges::generate(Small, [&] { return take(1000); });
  std::ranges::for_each(Small, give);
  EXPECT_FALSE(BlockCache::holds(Small[0]));
  EXPECT_TRUE(BlockCache::holds(Small[1]));
}

TEST_F(Reuse, CountsAsFreeAndYieldsWhenMemoryRunsShort) {
  Recorded.Room = Recorded.LiveBytes + 10000;
  EXPECT_TRUE(isKeptWhenFreed(take(6000)));
  EXPECT_EQ(freeBytes(), 10000U);
  EXPECT_TRUE(take(9000));
  EXPECT_EQ(freeBytes(), 1000U);
}

TEST_F(Reuse, KeepsNothingWhileTheDeviceIsNearlyFull) {
  char *Kept = take(100);
  give(Kept);
  Recorded.Room = 2 * Limit;
  take(Limit);
  EXPECT_FALSE(BlockCache::holds(Kept));
  EXPECT_FALSE(isKeptWhenFreed(take(100)));
  Recorded.Room = DeviceBytes;
  EXPECT_TRUE(isKeptWhenFreed(take(Limit / 2)));
}

TEST_F(Reuse, EndsAtAReset) {
  EXPECT_EQ(count(Recorded.LiveBlocks,
                  [&] {
                    give(take(100));
                    give(take(100, MemoryKind::Pinned));
                    EXPECT_OK(On->reset());
                  }),
            0);
}

} // namespace hipshot::test
