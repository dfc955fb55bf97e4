// A module's instructions are whole, but may be anything else.
#include "abi/SpirvWords.h"
#include "backends/opencl/GenericPointers.h"
#include "backends/opencl/Scopes.h"
#include "backends/opencl/SpirvCode.h"

#include <gtest/gtest.h>

#include <random>

using namespace hipshot::opencl;
using namespace hipshot::words;

static bool isWhole(std::span<const uint32_t> Module) {
  size_t I = HeaderWords;
  while (I < Module.size() && wordCount(Module[I]) != 0)
    I += wordCount(Module[I]);
  return I == Module.size();
}

TEST(Rewrites, KeepAnyInstructionsWhole) {
  constexpr Opcode Codes[] = {OpEntryPoint,    OpCapability,
                              OpTypeInt,       OpTypeFloat,
                              OpTypePointer,   OpTypePointer,
                              OpTypeFunction,  OpConstant,
                              OpConstantNull,  OpFunction,
                              OpFunctionEnd,   OpVariable,
                              OpLoad,          OpStore,
                              OpConvertPtrToU, OpGenericCastToPtr,
                              OpAtomicStore,   OpAtomicCompareExchange,
                              OpAtomicSMin,    OpMemoryBarrier};
  // Few enough to meet as ids, and also storage classes and widths.
  constexpr uint32_t Operands[] = {
      0, 1, WorkgroupSpace, FunctionSpace, GenericSpace, 32, 64};
  std::seed_seq Seed{1};
  std::mt19937 Random(Seed);
  for (int Round = 0; Round < 3000; ++Round) {
    std::vector<uint32_t> Module = {Magic, 0x10200, 0, 100, 0};
    for (int Left = Random() % 40; Left != 0; --Left) {
      const uint32_t Count = Random() % 2 ? 4 : 1 + Random() % 9;
      Module.push_back(firstWord(Codes[Random() % std::size(Codes)], Count));
      for (uint32_t Index = 1; Index != Count; ++Index)
        Module.push_back(Operands[Random() % std::size(Operands)]);
    }
    const SpirvCode Code(Module);
    ASSERT_TRUE(isWhole(Code.select(Code.entryPoints())));
    ASSERT_TRUE(isWhole(Code.select(Code.entryPointsWithDoubles())));
    ASSERT_TRUE(isWhole(narrowSystemScope(Module)));
    ASSERT_TRUE(isWhole(removeGenericPointers(Module)));
  }
}
