// What Hipshot needs of SPIR-V's binary form.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace hipshot::words {

constexpr uint32_t Magic = 0x07230203;
constexpr size_t BoundWord = 3, HeaderWords = 5;
/// The extended instructions that give source lines their scopes.
constexpr char DebugInfoSet[] = "OpenCL.DebugInfo.100";

enum Opcode : uint32_t {
  OpUndef = 1,
  OpName = 5,
  OpMemberName = 6,
  OpString = 7,
  OpLine = 8,
  OpExtension = 10,
  OpExtInstImport = 11,
  OpExtInst = 12,
  OpMemoryModel = 14,
  OpEntryPoint = 15,
  OpExecutionMode = 16,
  OpCapability = 17,
  OpTypeVoid = 19,
  OpTypeBool = 20,
  OpTypeInt = 21,
  OpTypeFloat = 22,
  OpTypeVector = 23,
  OpTypeArray = 28,
  OpTypeOpaque = 31,
  OpTypePointer = 32,
  OpTypeFunction = 33,
  OpTypeForwardPointer = 39,
  OpConstantTrue = 41,
  OpConstant = 43,
  OpConstantNull = 46,
  OpSpecConstant = 50,
  OpSpecConstantOp = 52,
  OpFunction = 54,
  OpFunctionParameter = 55,
  OpFunctionEnd = 56,
  OpFunctionCall = 57,
  OpVariable = 59,
  OpLoad = 61,
  OpStore = 62,
  OpCopyMemory = 63,
  OpCopyMemorySized = 64,
  OpDecorate = 71,
  OpMemberDecorate = 72,
  OpVectorShuffle = 79,
  OpCompositeExtract = 81,
  OpCompositeInsert = 82,
  OpCopyObject = 83,
  OpConvertPtrToU = 117,
  OpConvertUToPtr = 120,
  OpGenericCastToPtr = 122,
  OpGenericCastToPtrExplicit = 123,
  OpIAdd = 128,
  OpISub = 130,
  OpSelect = 169,
  OpIEqual = 170,
  OpUGreaterThan = 172,
  OpSGreaterThan = 173,
  OpULessThan = 176,
  OpSLessThan = 177,
  OpShiftRightLogical = 194,
  OpBitwiseOr = 197,
  OpBitwiseXor = 198,
  OpBitwiseAnd = 199,
  OpControlBarrier = 224,
  OpMemoryBarrier = 225,
  OpAtomicLoad = 227,
  OpAtomicStore = 228,
  OpAtomicExchange = 229,
  OpAtomicCompareExchange = 230,
  OpAtomicIAdd = 234,
  OpAtomicSMin = 236,
  OpAtomicUMax = 239,
  OpAtomicXor = 242,
  OpPhi = 245,
  OpLoopMerge = 246,
  OpSelectionMerge = 247,
  OpLabel = 248,
  OpBranchConditional = 250,
  OpSwitch = 251,
  OpReturn = 253,
  OpReturnValue = 254,
  OpLifetimeStart = 256,
  OpLifetimeStop = 257,
  OpExecutionModeId = 331,
  OpDecorateId = 332,
};

enum StorageClass : uint32_t {
  WorkgroupSpace = 4,
  CrossWorkgroupSpace = 5,
  FunctionSpace = 7,
  GenericSpace = 8,
};

enum Capability : uint32_t {
  Float16Capability = 9,
  Float64Capability = 10,
  Int64AtomicsCapability = 12,
  GenericPointerCapability = 38,
};

constexpr uint32_t opcode(uint32_t Word) { return Word & 0xffff; }
constexpr uint32_t wordCount(uint32_t Word) { return Word >> 16; }
constexpr uint32_t firstWord(Opcode Code, uint32_t Count) {
  return Count << 16 | Code;
}

/// Code must consist of whole instructions.
void forEachInstruction(std::span<const uint32_t> Code, auto Visit) {
  for (; !Code.empty(); Code = Code.subspan(wordCount(Code[0])))
    Visit(Code.first(wordCount(Code[0])));
}

} // namespace hipshot::words
