#include "abi/ImageFacts.h"

#include "abi/Archive.h"

#include <gtest/gtest.h>

using namespace hipshot;

static ImageFacts sampleFacts() {
  KernelFacts Kernel;
  Kernel.Name = "_Z4copyPKiPi";
  Kernel.Variants = {{"_Z4copyPKiPi_tables", {{0, 24, 8}}}};
  Kernel.BlockSize = 16;
  Kernel.LayoutHash = 0x0123456789ABCDEF;
  Kernel.Arguments = {{0, 8}, {8, 8}};
  Kernel.Pointers = {{0, true, false}, {8, false, true}};
  Kernel.Variables = {{0, true, true}};
  Kernel.UnknownWrites = false;
  return {{Kernel}, {{"counter", 4}}, std::string("a\0b", 3)};
}

TEST(ImageFacts, DecodesWhatWasEncoded) {
  std::string Error;
  EXPECT_EQ(decodeFacts(encodeFacts(sampleFacts()), Error), sampleFacts());
}

TEST(ImageFacts, RefusesEveryTruncation) {
  std::string Bytes = encodeFacts(sampleFacts());
  while (!Bytes.empty()) {
    Bytes.pop_back();
    std::string Error;
    EXPECT_FALSE(decodeFacts(Bytes, Error));
    EXPECT_NE(Error.find("truncated"), std::string::npos);
  }
}

TEST(ImageFacts, NamesANewerFormat) {
  std::string Bytes = encodeFacts(sampleFacts()), Error;
  Bytes[4] = 9;
  EXPECT_FALSE(decodeFacts(Bytes, Error));
  EXPECT_NE(Error.find("format 9"), std::string::npos);
}

TEST(ImageFacts, RefusesAPointerOutsideTheBlock) {
  ImageFacts Facts = sampleFacts();
  Facts.Kernels[0].Pointers[1].Offset = 12;
  std::string Error;
  EXPECT_FALSE(decodeFacts(encodeFacts(Facts), Error));
}

/// A record's sections, as tags and contents.
static std::string
record(std::initializer_list<std::pair<uint32_t, std::string>> Sections) {
  ArchiveWriter Writer;
  Writer(uint64_t{Sections.size()});
  for (const auto &[Tag, Contents] : Sections)
    Writer(Tag, Contents);
  return Writer.Bytes;
}

static std::string bytesOf(const auto &...Fields) {
  ArchiveWriter Writer;
  Writer(Fields...);
  return Writer.Bytes;
}

/// Format 2 with one kernel and one variant, and a section from the future in
/// each of the three records.
static std::string withSections(uint32_t InImage, uint32_t InKernel,
                                uint32_t InVariant) {
  const std::string One = bytesOf(uint64_t{1});
  const std::string Variant =
      record({{InVariant, "new"}, {1, bytesOf(std::string("v"))}});
  const std::string Kernel =
      record({{InKernel, "new"},
              {1, bytesOf(std::string("k")) + "a later field"},
              {3, One + Variant + bytesOf(std::string())}});
  return "HSHT" + bytesOf(uint32_t{2}) +
         record({{1, One + Kernel}, {InImage, "new"}});
}

TEST(ImageFacts, SkipsUnknownSectionsAndAssumesTheWorstOfMissingOnes) {
  KernelFacts Kernel;
  Kernel.Name = "k";
  Kernel.Variants = {{"v"}};
  std::string Error;
  EXPECT_EQ(decodeFacts(withSections(99, 99, 99), Error),
            (ImageFacts{{Kernel}, {}, {}}));
  EXPECT_TRUE(Kernel.UnknownReads && Kernel.UnknownWrites && Kernel.Observable);
}

TEST(ImageFacts, UsesNoRecordWithAnUnknownEssentialSection) {
  constexpr uint32_t Essential = 99 | EssentialSection;
  for (const std::string &Bytes :
       {withSections(Essential, 99, 99), withSections(99, Essential, 99)}) {
    std::string Error;
    EXPECT_FALSE(decodeFacts(Bytes, Error));
    EXPECT_NE(Error.find("upgrade Hipshot"), std::string::npos);
  }
  std::string Error;
  std::optional<ImageFacts> Facts =
      decodeFacts(withSections(99, 99, Essential), Error);
  ASSERT_TRUE(Facts);
  EXPECT_TRUE(Facts->Kernels[0].Variants[0].IsTooNew);
}

TEST(ImageFacts, RefusesATableThatTheKernelDoesNotFollow) {
  ImageFacts Facts = sampleFacts();
  Facts.Kernels[0].Variants[0].Tables[0].Offset = 4;
  std::string Error;
  EXPECT_FALSE(decodeFacts(encodeFacts(Facts), Error));
}

TEST(ImageFacts, KeepsAssumedArgumentsWithinTheBlock) {
  ImageFacts Facts = sampleFacts();
  VariantFacts &Variant = Facts.Kernels[0].Variants[0];
  Variant.Launch = {{0, 2, 3}, {4, 5, 6}, {{8, 8, 15, 0}}};
  Variant.Description = "d";
  std::string Error;
  EXPECT_EQ(decodeFacts(encodeFacts(Facts), Error), Facts);
  for (ArgumentBits Bad : {ArgumentBits{9, 8}, {0, 3}, {0, 0}, {0, 16}}) {
    Variant.Launch.Arguments = {Bad};
    EXPECT_FALSE(decodeFacts(encodeFacts(Facts), Error));
  }
}

// Users' binaries hold these bytes, so they must decode in every later release.
TEST(ImageFacts, ReadsFormat1) {
  using namespace std::string_view_literals;
  constexpr auto Stored = "HSHT\1\0\0\0"
                          "\1\0\0\0\0\0\0\0"
                          "\1\0\0\0\0\0\0\0k"
                          "\1\0\0\0\0\0\0\0v"
                          "\0\0\0\0\0\0\0\0"
                          "\10\0\0\0"
                          "\7\0\0\0\0\0\0\0"
                          "\1\0\0\0\0\0\0\0\0\0\0\0\10\0\0\0"
                          "\1\0\0\0\0\0\0\0\0\0\0\0\1\0\1\30\0\0\0\10\0\0\0"
                          "\1\0\0\0\0\0\0\0\0\0\0\0\0\1"
                          "\1\0\0\0\1\0\1"
                          "\100\0\0\0"
                          "\1\0\0\0\0\0\0\0t"
                          "\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0g\4\0\0\0\0\0\0\0"
                          "\1\0\0\0\0\0\0\0u"sv;
  KernelFacts Kernel;
  Kernel.Name = "k";
  Kernel.Variants = {{"v", {{0, 24, 8}}}};
  Kernel.BlockSize = 8;
  Kernel.LayoutHash = 7;
  Kernel.Arguments = {{0, 8}};
  Kernel.Pointers = {{0, true, false}};
  Kernel.Variables = {{0, false, true}};
  Kernel.UnknownWrites = Kernel.Observable = Kernel.NonCoherentLoads = false;
  Kernel.WaitsAtEntry = Kernel.LoopFree = true;
  Kernel.MaxBlockThreads = 64;
  Kernel.TargetData = "t";
  std::string Error;
  EXPECT_EQ(decodeFacts(Stored, Error),
            (ImageFacts{{Kernel}, {{"g", 4}}, "u"}));
}
