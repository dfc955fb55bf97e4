#include "abi/ImageFacts.h"

#include <gtest/gtest.h>

using namespace hipshot;

static ImageFacts sampleFacts() {
  KernelFacts Kernel;
  Kernel.Name = "_Z4copyPKiPi";
  Kernel.VariantName = "_Z4copyPKiPi_tables";
  Kernel.BlockSize = 16;
  Kernel.LayoutHash = 0x0123456789ABCDEF;
  Kernel.Arguments = {{0, 8}, {8, 8}};
  Kernel.Pointers = {{0, true, false, true, 24, 8}, {8, false, true}};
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
  Kernel.VariantName = "v";
  Kernel.BlockSize = 8;
  Kernel.LayoutHash = 7;
  Kernel.Arguments = {{0, 8}};
  Kernel.Pointers = {{0, true, false, true, 24, 8}};
  Kernel.Variables = {{0, false, true}};
  Kernel.UnknownWrites = Kernel.Observable = Kernel.NonCoherentLoads = false;
  Kernel.WaitsAtEntry = Kernel.LoopFree = true;
  Kernel.MaxBlockThreads = 64;
  Kernel.TargetData = "t";
  std::string Error;
  EXPECT_EQ(decodeFacts(Stored, Error),
            (ImageFacts{{Kernel}, {{"g", 4}}, "u"}));
}
