// What Hipshot needs of SPIR-V's binary form.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hipshot::words {

constexpr uint32_t Magic = 0x07230203;
constexpr size_t BoundWord = 3, HeaderWords = 5;

enum Opcode : uint32_t {
  OpString = 7,
  OpExtension = 10,
  OpExtInstImport = 11,
  OpMemoryModel = 14,
  OpEntryPoint = 15,
  OpExecutionMode = 16,
  OpCapability = 17,
  OpTypeInt = 21,
  OpTypeArray = 28,
  OpTypePointer = 32,
  OpConstant = 43,
  OpSpecConstant = 50,
  OpFunction = 54,
  OpFunctionEnd = 56,
  OpVariable = 59,
  OpCopyMemory = 63,
  OpCopyMemorySized = 64,
  OpDecorate = 71,
  OpSelect = 169,
  OpControlBarrier = 224,
  OpPhi = 245,
  OpReturn = 253,
  OpExecutionModeId = 331,
};

constexpr uint32_t opcode(uint32_t Word) { return Word & 0xffff; }
constexpr uint32_t wordCount(uint32_t Word) { return Word >> 16; }
constexpr uint32_t firstWord(Opcode Code, uint32_t Count) {
  return Count << 16 | Code;
}

} // namespace hipshot::words
