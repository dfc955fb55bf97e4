#include "abi/Profile.h"

#include <gtest/gtest.h>

using namespace hipshot;

static Profile sampleProfile() {
  LaunchPattern Seen(12);
  Seen.Grid = {0, 1, 1};
  Seen.Block = {128, 1, 1};
  Seen.set(alignedPointerBits(0));
  Seen.set(exactBits(8, 4, 1000));
  return {{{"fill", 0xab}, {{Seen}, /*TablesRefused=*/true}},
          {{"idle", 1}, {}}};
}

// Users keep profiles, so this text must be read by every later release.
static constexpr std::string_view Version1 =
    "hipshot-profile 1\n"
    "kernel fill layout=ab grid=?x1x1 block=128x1x1 "
    "arguments=?0??????????????e8030000 tables-refused\n"
    "kernel idle layout=1\n"
    "end 33e381571082dded\n";

TEST(Profile, ReadsAndWritesFormat1) {
  Profile Read;
  EXPECT_EQ(parseProfile(Version1, Read), ProfileFault::None);
  EXPECT_EQ(Read, sampleProfile());
  EXPECT_EQ(printProfile(Read), Version1);
}

TEST(Profile, AcceptsCrlfAndAByteOrderMark) {
  std::string Text = "\xEF\xBB\xBF";
  for (char Letter : Version1)
    Text += Letter == '\n' ? "\r\n" : std::string(1, Letter);
  Profile Read;
  EXPECT_EQ(parseProfile(Text, Read), ProfileFault::None);
  EXPECT_EQ(Read, sampleProfile());
}

TEST(Profile, RefusesEveryTruncationAndEveryFlippedBit) {
  for (size_t At = 0; At + 1 != Version1.size(); ++At) {
    Profile Read;
    EXPECT_NE(parseProfile(Version1.substr(0, At), Read), ProfileFault::None);
    for (int Bit = 0; Bit != 8; ++Bit) {
      std::string Text(Version1);
      Text[At] ^= char(1 << Bit);
      EXPECT_NE(parseProfile(Text, Read), ProfileFault::None) << Text;
    }
    EXPECT_TRUE(Read.empty());
  }
}

TEST(Profile, MergingKeepsOnlyWhatOneShapeShares) {
  Profile Other = sampleProfile();
  LaunchPattern &Changed = Other.begin()->second.Launches[0];
  Changed.Grid[0] = 9;
  Changed.set(exactBits(8, 4, 1001));
  ASSERT_EQ(parseProfile(Version1, Other), ProfileFault::None);
  const std::vector<LaunchPattern> &Launches = Other.begin()->second.Launches;
  ASSERT_EQ(Launches.size(), 1U);
  EXPECT_EQ(Launches[0].Grid, (Extents{0, 1, 1}));
  EXPECT_EQ(Launches[0].get(8, 4, UINT32_MAX), std::nullopt);
  EXPECT_EQ(Launches[0].get(0, 8, VectorAlignment - 1), 0);
}

static LaunchPattern launchOf(uint32_t Blocks, uint32_t Threads) {
  LaunchPattern Seen(4);
  Seen.Grid = {Blocks, 1, 1};
  Seen.Block = {Threads, 1, 1};
  Seen.set(exactBits(0, 4, Threads));
  return Seen;
}

TEST(Profile, KeepsAFewShapesApartInOrder) {
  Profile Written, Read;
  KernelProfile &Kernel = Written[{"fill", 1}];
  for (uint32_t Blocks : {2, 1, 2})
    Kernel.add(launchOf(Blocks, 32));
  EXPECT_EQ(Kernel.Launches, (std::vector{launchOf(1, 32), launchOf(2, 32)}));
  ASSERT_EQ(parseProfile(printProfile(Written), Read), ProfileFault::None);
  EXPECT_EQ(Read, Written);
}

TEST(Profile, JoinsManyShapesByBlockAndThenAll) {
  KernelProfile Kernel;
  for (uint32_t Blocks = 1; Blocks != 20; ++Blocks)
    for (uint32_t Threads : {64, 32})
      Kernel.add(launchOf(Blocks, Threads));
  EXPECT_EQ(Kernel.Launches, (std::vector{launchOf(0, 32), launchOf(0, 64)}));
  for (uint32_t Threads = 1; Threads != KernelProfile::MaxShapes; ++Threads)
    Kernel.add(launchOf(1, Threads));
  ASSERT_EQ(Kernel.Launches.size(), 1U);
  EXPECT_EQ(Kernel.Launches[0].Block, (Extents{0, 1, 1}));
  EXPECT_EQ(Kernel.Launches[0].get(0, 4, UINT32_MAX), std::nullopt);
}
