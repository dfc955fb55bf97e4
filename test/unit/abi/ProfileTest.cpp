#include "abi/Profile.h"

#include <gtest/gtest.h>

using namespace hipshot;

static Profile sampleProfile() {
  LaunchPattern Seen(12);
  Seen.Grid = {0, 1, 1};
  Seen.Block = {128, 1, 1};
  Seen.set(alignedPointerBits(0));
  Seen.set(exactBits(8, 4, 1000));
  return {{{"fill", 0xab}, {Seen, /*TablesRefused=*/true}}, {{"idle", 1}, {}}};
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

TEST(Profile, MergingKeepsOnlyWhatIsShared) {
  Profile Other = sampleProfile();
  LaunchPattern &Changed = *Other.begin()->second.Launches;
  Changed.Block[0] = 64;
  Changed.set(exactBits(8, 4, 1001));
  ASSERT_EQ(parseProfile(Version1, Other), ProfileFault::None);
  const LaunchPattern &Both = *Other.begin()->second.Launches;
  EXPECT_EQ(Both.Block, (Extents{0, 1, 1}));
  EXPECT_EQ(Both.get(8, 4, UINT32_MAX), std::nullopt);
  EXPECT_EQ(Both.get(0, 8, VectorAlignment - 1), 0);
}
