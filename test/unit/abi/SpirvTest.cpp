#include "abi/SpirvLayout.h"
#include "abi/SpirvModule.h"

#include <gtest/gtest.h>

using namespace hipshot;

/// A header, a capability, an entry point and an empty function.
static const std::vector<uint32_t> Code = {
    0x07230203, 0x10200, 0,       9, 0, 0x20011, 6, 0x4000f, 6,
    1,          'k',     0x50036, 2, 1, 0,       3, 0x10038};

static std::string imageWith(std::string_view Facts) {
  std::vector<uint32_t> Words = Code;
  embedSpirvFacts(Words, Facts);
  return {reinterpret_cast<const char *>(Words.data()), Words.size() * 4};
}

TEST(SpirvModule, CarriesFactsOfAnyLength) {
  for (size_t Length : {1, 2, 32000, 32001, 300000}) {
    std::string Facts;
    while (Facts.size() != Length)
      Facts += static_cast<char>(Facts.size() * 7);
    SpirvParts Parts = splitSpirvImage(imageWith(Facts));
    EXPECT_TRUE(Parts.Facts == Facts) << Length;
    EXPECT_EQ(Parts.Code.size(), Code.size());
  }
}

TEST(SpirvModule, RefusesEveryTruncation) {
  std::string Image = imageWith("facts");
  for (size_t Length = 0; Length != Image.size(); ++Length)
    EXPECT_EQ(splitSpirvImage(Image.substr(0, Length)).Facts, "") << Length;
}

TEST(SpirvLayout, RefusesOffsetsOutOfBounds) {
  const SpirvSegment Segment{
      32, 16, std::string(16, 'x'), {8}, {{"v", 16, 16}}};
  EXPECT_EQ(decodeSpirvSegment(encodeTargetData(Segment)), Segment);
  SpirvSegment Changed = Segment;
  Changed.Relocations = {9};
  EXPECT_FALSE(decodeSpirvSegment(encodeTargetData(Changed)));
  Changed = Segment;
  Changed.Symbols[0].Size = UINT64_MAX;
  EXPECT_FALSE(decodeSpirvSegment(encodeTargetData(Changed)));

  SpirvKernel Kernel{{{}, {}}};
  Kernel.Entries[1].SegmentOffset = 16;
  Kernel.Entries[1].PointerOffsets = {8};
  EXPECT_TRUE(decodeSpirvKernel(encodeTargetData(Kernel)));
  Kernel.Entries[1].PointerOffsets = {9};
  EXPECT_FALSE(decodeSpirvKernel(encodeTargetData(Kernel)));
}
