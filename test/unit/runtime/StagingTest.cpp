// Which copies are staged, and how many threads may do it.
#include "streams/Staging.h"
#include "Fixture.h"
#include "streams/Blocking.h"
#include "support/Threads.h"

#include <climits>
#include <fstream>

#include <sched.h>

namespace hipshot::test {

class Staging : public RuntimeTest {
protected:
  bool isStaged(const Copy &Work, bool WillWait = true) {
    return count(Recorded.Copies,
                 [&] { EXPECT_OK(copyOrStage(Queue, Work, WillWait)); }) > 1;
  }

  Stream &Queue = makeStream();
  char *Block = take(LongCopy);
  std::string Host = noise(LongCopy, 1);
};

TEST_F(Staging, MovesEveryLength) {
  for (size_t Bytes = ShortCopy - 1; Bytes < LongCopy; Bytes += 31) {
    std::string In = noise(Bytes, Bytes), Out(Bytes, 0);
    Block[Bytes] = 5;
    EXPECT_OK(copyBlocking(Queue, {Block, In.data(), Bytes}));
    EXPECT_OK(copyBlocking(Queue, {Out.data(), Block, Bytes}));
    EXPECT_TRUE(In == Out);
    EXPECT_EQ(Block[Bytes], 5);
  }
}

TEST_F(Staging, PinsNoMoreThanTheCopiesCanRepay) {
  EXPECT_OK(On->reset());
  auto Pins = [&](size_t Bytes) {
    return count(Recorded.RegisteredBytes, [&] { Block = take(Bytes); });
  };
  EXPECT_EQ(Pins(LongCopy / 2 - 1), 0);
  EXPECT_EQ(Pins(LongCopy / 2), long{LongCopy / 4});
  EXPECT_EQ(Pins(LongCopy), long{LongCopy / 4});
  EXPECT_EQ(Pins(100 * LongCopy), long{LongCopy / 2});
  EXPECT_EQ(Pins(200 * LongCopy), 0);

  std::string In = noise(9 * LongCopy + 1, 2), Out(In.size(), 0);
  Stream &Fresh = makeStream();
  EXPECT_OK(copyBlocking(Fresh, {Block, In.data(), In.size()}));
  EXPECT_OK(copyBlocking(Fresh, {Out.data(), Block, In.size()}));
  EXPECT_TRUE(In == Out);
}

TEST_F(Staging, BeginsForShortDownloadsOnceTheyWouldHaveRepaidTheirRing) {
  EXPECT_OK(On->reset());
  Stream &Fresh = makeStream();
  Cell State = makeCell();
  Block = take(ShortCopy);
  const long Before = Recorded.RegisteredBytes;
  for (unsigned Turn = 0; Turn != 12; ++Turn) {
    std::string In = noise(ShortCopy, Turn), Out(ShortCopy, 0);
    In.copy(Block, ShortCopy);
    burst(Fresh, State, 1);
    const long Transfers = count(Recorded.Copies, [&] {
      EXPECT_OK(copyBlocking(Fresh, {Out.data(), Block, ShortCopy}));
    });
    EXPECT_TRUE(In == Out);
    EXPECT_EQ(Transfers > 1, Turn > 3);
  }
  EXPECT_EQ(Recorded.RegisteredBytes - Before, long{ShortCopy});
}

TEST_F(Staging, IsOnlyBetweenOrdinaryMemoryAndTheStreamsDevice) {
  EXPECT_TRUE(isStaged({Block, Host.data(), LongCopy}));
  EXPECT_TRUE(isStaged({Host.data(), Block, LongCopy}));
  for (MemoryKind Kind : {MemoryKind::Pinned, MemoryKind::Managed}) {
    EXPECT_FALSE(isStaged({take(LongCopy, Kind), Host.data(), LongCopy}));
    EXPECT_FALSE(isStaged({take(LongCopy, Kind), Block, LongCopy}));
  }
  useDevice(DirectDevice);
  EXPECT_FALSE(isStaged({take(LongCopy), Host.data(), LongCopy}));
  Recorded.ForeignMemory = Host.data();
  EXPECT_FALSE(isStaged({Block, Host.data(), LongCopy}));
}

TEST_F(Staging, ReadsTheSourceAfterEarlierWork) {
  EXPECT_OK(Queue.call(
      {[](void *Data) { ++*static_cast<char *>(Data); }, Host.data()}));
  EXPECT_TRUE(isStaged({Block, Host.data(), LongCopy}));
  EXPECT_EQ(*Block, char(noise(1, 1)[0] + 1));
}

TEST_F(Staging, LeavesAShortAsynchronousUploadBehindOtherWorkToTheDriver) {
  Cell State = makeCell();
  EXPECT_TRUE(isStaged({Block, Host.data(), LongCopy - 1}, false));
  burst(Queue, State, 1);
  EXPECT_FALSE(isStaged({Block, Host.data(), LongCopy - 1}, false));
}

TEST_F(Staging, LeavesItToTheDriverBehindTheNullStreamsWorkToo) {
  Cell State = makeCell();
  Stream &Blocking = makeStream(StreamKind::Blocking);
  burst(makeStream(StreamKind::Null), State, 1);
  const Copy Work{Block, Host.data(), LongCopy - 1};
  EXPECT_EQ(count(Recorded.Copies,
                  [&] { EXPECT_OK(copyOrStage(Blocking, Work, false)); }),
            1);
}

TEST_F(Staging, ReportsErrorsAndStartsAgainAfterAReset) {
  EXPECT_EQ(copyBlocking(Queue, {Block + 1, Host.data(), LongCopy}).code(),
            Error::InvalidValue);
  Recorded.HasFault = true;
  EXPECT_EQ(copyBlocking(Queue, {Block, Host.data(), LongCopy}).code(),
            Error::IllegalAddress);
  Recorded.HasFault = false;
  EXPECT_FALSE(isStaged({Block, Host.data(), LongCopy}));

  EXPECT_OK(On->reset());
  const Copy Work{take(LongCopy), Host.data(), LongCopy};
  EXPECT_GT(count(Recorded.Copies,
                  [&] { EXPECT_OK(copyBlocking(makeStream(), Work)); }),
            1);
}

TEST(CpuLimit, IsTheLeastOfTheGroupsAbove) {
  namespace fs = std::filesystem;
  const fs::path Root =
      testing::TempDir() + "hipshot-groups-" + std::to_string(getpid());
  auto Write = [&](const char *Name, const char *Text) {
    fs::create_directories((Root / Name).parent_path());
    std::ofstream(Root / Name) << Text;
  };
  EXPECT_EQ(cpuQuota(Root), UINT_MAX);
  Write("proc/self/cgroup", "0::/a/b\n");
  Write("sys/fs/cgroup/a/b/cpu.max", "max 100000\n");
  EXPECT_EQ(cpuQuota(Root), UINT_MAX);
  Write("sys/fs/cgroup/a/cpu.max", "650000 100000\n");
  EXPECT_EQ(cpuQuota(Root), 6U);
  Write("sys/fs/cgroup/cpu.max", "50000 100000\n");
  EXPECT_EQ(cpuQuota(Root), 1U);

  Write("proc/self/cgroup", "3:cpuset:/a\n2:cpu,cpuacct:/c\n");
  Write("sys/fs/cgroup/cpu/c/cpu.cfs_period_us", "1000\n");
  Write("sys/fs/cgroup/cpu/c/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cpuQuota(Root), UINT_MAX);
  Write("sys/fs/cgroup/cpu/c/cpu.cfs_quota_us", "3000\n");
  EXPECT_EQ(cpuQuota(Root), 3U);
  fs::remove_all(Root);
}

TEST(CpuLimit, FollowsAffinity) {
  std::jthread([] {
    cpu_set_t One{};
    CPU_SET(sched_getcpu(), &One);
    ASSERT_EQ(sched_setaffinity(0, sizeof One, &One), 0);
    EXPECT_EQ(usableCpus(), 1U);
  });
}

} // namespace hipshot::test
