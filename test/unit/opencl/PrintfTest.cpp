#include "backends/opencl/Printf.h"

#include "abi/SpirvServices.h"

#include <gtest/gtest.h>

#include <cstring>

using namespace hipshot;

/// Texts holds the format and then each string, with a zero after each.
static std::string format(const std::string &Texts,
                          const std::vector<uint64_t> &Arguments) {
  std::vector<uint64_t> Message(MessageHeaderWords + 1);
  Message[ValueCountWord] = Arguments.size() + 1;
  Message[StringMaskWord] = findStrings(Texts.c_str());
  Message.insert(Message.end(), Arguments.begin(), Arguments.end());
  size_t Start = Message.size();
  Message.resize(Start + Texts.size() / 8 + 1);
  std::memcpy(&Message[Start], Texts.c_str(), Texts.size());
  return opencl::formatMessage(Message);
}

TEST(Printf, NarrowsByTheLength) {
  EXPECT_EQ(format("%hhu %hx %u %lu", std::vector<uint64_t>(4, -1)),
            "255 ffff 4294967295 18446744073709551615");
}

TEST(Printf, TakesWidthsAndPrecisionsFromArguments) {
  const uint64_t MinusThree = -3;
  EXPECT_EQ(format("[%*d] [%.*d]", {MinusThree, 1, MinusThree, 2}),
            "[1  ] [2]");
}

TEST(Printf, FindsStringsAfterStarsAndPercentSigns) {
  EXPECT_EQ(
      format(std::string("%% %.*s %s") + '\0' + "abc" + '\0' + "%d", {2, 1, 1}),
      "% ab %d");
}

TEST(Printf, LeavesWhatItCannotConvert) {
  EXPECT_EQ(format("%n %1$d %d %d %", {8, 1, 2}), "%n %1$d 2 %d %");
}

TEST(Printf, ReadsOnlyWithinADamagedMessage) {
  std::vector<uint64_t> Message(MessageHeaderWords + 2, -1);
  EXPECT_EQ(opencl::formatMessage(Message), "");
}
