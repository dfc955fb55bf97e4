#include "backends/opencl/pocl/Anchors.h"

#include "abi/SpirvWords.h"

#include <gtest/gtest.h>

#include <random>

using namespace hipshot::words;
using hipshot::opencl::pocl::anchorPrivateVariables;
using Words = std::vector<uint32_t>;

/// Each instruction is its opcode and then its operands.
static Words assemble(uint32_t Bound, const std::vector<Words> &Instructions) {
  Words Module = {Magic, 0x10200, 0, Bound, 0};
  for (const Words &Each : Instructions) {
    Module.push_back(firstWord(Opcode(Each[0]), Each.size()));
    Module.insert(Module.end(), Each.begin() + 1, Each.end());
  }
  return Module;
}

TEST(Anchors, FollowTheVariablesAndPrecedeReturnsWhereThereIsABarrier) {
  const Words Integer = {OpTypeInt, 1, 32, 0}, One = {OpConstant, 1, 20, 1},
              Begin = {OpFunction, 2, 3, 0, 4}, End = {OpFunctionEnd},
              A = {OpVariable, 5, 6, 7}, B = {OpVariable, 5, 7, 7},
              Barrier = {OpControlBarrier, 8, 8, 9}, Return = {OpReturn},
              TouchA = {OpCopyMemorySized, 6, 6, 20, 1},
              TouchB = {OpCopyMemorySized, 7, 7, 20, 1};
  EXPECT_EQ(anchorPrivateVariables(
                assemble(20, {Integer, Begin, A, B, Barrier, Return, End, Begin,
                              A, Return, End})),
            assemble(21, {Integer, One, Begin, A, B, TouchA, TouchB, Barrier,
                          TouchA, TouchB, Return, End, Begin, A, Return, End}));
}

TEST(Anchors, CoverAWholeVariableWherePointersAreChosen) {
  const Words Pointer = {OpTypePointer, 5, 7, 1},
              Begin = {OpFunction, 2, 3, 0, 4}, A = {OpVariable, 5, 6, 7},
              Choice = {OpSelect, 5, 8, 9, 6, 10},
              Barrier = {OpControlBarrier, 8, 8, 9}, End = {OpFunctionEnd},
              TouchAll = {OpCopyMemory, 6, 6, 1};
  EXPECT_EQ(anchorPrivateVariables(
                assemble(20, {Pointer, Begin, A, Choice, Barrier, End})),
            assemble(20, {Pointer, Begin, A, TouchAll, Choice, Barrier, End}));
}

TEST(Anchors, LoseNothingOfAFunctionOfAnyInstructions) {
  constexpr uint32_t Codes[] = {
      OpTypeInt,        OpFunction, OpFunctionEnd, OpVariable,
      OpControlBarrier, OpReturn,   OpTypePointer, OpPhi};
  std::seed_seq Seed{1};
  std::mt19937 Random(Seed);
  EXPECT_TRUE(anchorPrivateVariables({}).empty());
  for (int Round = 0; Round < 2000; ++Round) {
    std::vector<Words> Instructions(Random() % 12);
    for (Words &Each : Instructions) {
      Each.assign(1 + Random() % 5, 32);
      Each[0] = Codes[Random() % std::size(Codes)];
    }
    Instructions.push_back({OpFunctionEnd});
    Words Module = assemble(40, Instructions);
    ASSERT_GE(anchorPrivateVariables(Module).size(), Module.size());
  }
}
