#include "backends/opencl/SpirvCode.h"

#include "abi/SpirvWords.h"

#include <algorithm>
#include <cstring>

namespace hipshot::opencl {

using namespace words;

namespace {

using WordSpan = std::span<const uint32_t>;

/// Words First to Last of an instruction are not ids.
struct Literals {
  uint32_t First, Last = UINT32_MAX;
};

Literals literalsOf(uint32_t Code) {
  switch (Code) {
  case OpTypeInt:
  case OpTypeFloat:
  case OpTypeOpaque:
  case OpLine:
  case OpSelectionMerge:
  case OpLifetimeStart:
  case OpLifetimeStop:
    return {2};
  case OpTypeVector:
  case OpConstant:
  case OpSpecConstant:
  case OpStore:
  case OpCopyMemory:
  case OpLoopMerge:
  case OpSwitch:
    return {3};
  case OpLoad:
  case OpCopyMemorySized:
  case OpCompositeExtract:
  case OpGenericCastToPtrExplicit:
  case OpBranchConditional:
    return {4};
  case OpVectorShuffle:
  case OpCompositeInsert:
    return {5};
  case OpTypePointer:
    return {2, 2};
  case OpSpecConstantOp:
  case OpFunction:
  case OpVariable:
    return {3, 3};
  case OpExtInst:
    return {4, 4};
  default:
    return {UINT32_MAX};
  }
}

/// Visits the ids that Code defines or uses.
void forEachId(WordSpan Code, auto Visit) {
  forEachInstruction(Code, [&](WordSpan Each) {
    auto [First, Last] = literalsOf(opcode(Each[0]));
    for (uint32_t Index = 1; Index < Each.size(); ++Index)
      if (Index < First || Index > Last)
        Visit(Each[Index]);
  });
}

/// The id of a type, constant, variable or function, or 0.
uint32_t definedBy(WordSpan Part) {
  const uint32_t Code = opcode(Part[0]);
  size_t Index = Part.size();
  if (Code >= OpTypeVoid && Code <= OpTypeFunction)
    Index = 1;
  else if (Code == OpUndef || Code == OpVariable ||
           (Code >= OpConstantTrue && Code <= OpFunction))
    Index = 2;
  return Index < Part.size() ? Part[Index] : 0;
}

/// The id that Part defines or says something about, or 0.
uint32_t subjectOf(WordSpan Part) {
  switch (opcode(Part[0])) {
  case OpEntryPoint:
    return Part.size() > 2 ? Part[2] : 0;
  case OpName:
  case OpMemberName:
  case OpExecutionMode:
  case OpExecutionModeId:
  case OpTypeForwardPointer:
  case OpDecorate:
  case OpMemberDecorate:
  case OpDecorateId:
    return Part.size() > 1 ? Part[1] : 0;
  default:
    return definedBy(Part);
  }
}

constexpr size_t NameWord = 3;

std::string nameOf(WordSpan EntryPoint) {
  WordSpan Rest = EntryPoint.subspan(NameWord);
  const auto *Text = reinterpret_cast<const char *>(Rest.data());
  return {Text, strnlen(Text, Rest.size_bytes())};
}

/// The variables that follow its name.
WordSpan interfaceOf(WordSpan EntryPoint) {
  return EntryPoint.subspan(std::min(
      NameWord + nameOf(EntryPoint).size() / 4 + 1, EntryPoint.size()));
}

bool isType(WordSpan Part, Opcode Kind, uint32_t Bits) {
  return opcode(Part[0]) == Kind && Part.size() > 2 && Part[2] == Bits;
}

} // namespace

SpirvCode::SpirvCode(std::vector<uint32_t> Module) : Words(std::move(Module)) {
  bool IsInFunction = false;
  forEachInstruction(Span(Words).subspan(std::min(HeaderWords, Words.size())),
                     [&](Span Each) {
                       if (IsInFunction)
                         Parts.back() = {Parts.back().begin(), Each.end()};
                       else
                         Parts.push_back(Each);
                       if (uint32_t Code = opcode(Each[0]);
                           Code == OpFunction || Code == OpFunctionEnd)
                         IsInFunction = Code == OpFunction;
                     });
  for (Span Part : Parts)
    if (uint32_t Id = definedBy(Part))
      Definitions[Id] = Part;
    else if (opcode(Part[0]) == OpEntryPoint && Part.size() > NameWord)
      EntryPoints[nameOf(Part)] = Part;
}

SpirvCode::Names SpirvCode::entryPoints() const {
  Names All;
  for (const auto &[Name, Declaration] : EntryPoints)
    All.insert(Name);
  return All;
}

SpirvCode::Names SpirvCode::entryPointsWithDoubles() const {
  std::unordered_map<uint32_t, std::vector<uint32_t>> Users;
  std::vector<uint32_t> Pending;
  for (const auto &[Id, Part] : Definitions) {
    if (isType(Part, OpTypeFloat, 64))
      Pending.push_back(Id);
    forEachId(Part, [&](uint32_t Used) {
      if (Definitions.contains(Used))
        Users[Used].push_back(Id);
    });
  }
  std::unordered_set<uint32_t> Affected;
  while (!Pending.empty()) {
    const uint32_t Id = Pending.back();
    Pending.pop_back();
    if (Affected.insert(Id).second)
      Pending.insert(Pending.end(), Users[Id].begin(), Users[Id].end());
  }
  Names Found;
  for (const auto &[Name, Declaration] : EntryPoints)
    if (Affected.contains(subjectOf(Declaration)))
      Found.insert(Name);
  return Found;
}

uint32_t SpirvCode::wordOf(uint32_t Id, size_t Index) const {
  auto Found = Definitions.find(Id);
  return Found != Definitions.end() && Index < wordCount(Found->second[0])
             ? Found->second[Index]
             : 0;
}

bool SpirvCode::takesBlockInMemory(const std::string &EntryPoint) const {
  auto Found = EntryPoints.find(EntryPoint);
  if (Found == EntryPoints.end())
    return false;
  const uint32_t Signature = wordOf(subjectOf(Found->second), 4);
  const uint32_t FirstParameter = wordOf(Signature, 3);
  return wordOf(FirstParameter, 2) == CrossWorkgroupSpace;
}

std::unordered_set<uint32_t> SpirvCode::findNeeded(const Names &Chosen) const {
  std::unordered_set<uint32_t> Needed;
  std::vector<Span> Pending;
  auto Need = [&](uint32_t Id) {
    if (Needed.insert(Id).second && Definitions.contains(Id))
      Pending.push_back(Definitions.at(Id));
  };
  for (const std::string &Name : Chosen)
    if (auto Found = EntryPoints.find(Name); Found != EntryPoints.end()) {
      Need(subjectOf(Found->second));
      std::ranges::for_each(interfaceOf(Found->second), Need);
    }
  while (!Pending.empty()) {
    const Span Part = Pending.back();
    Pending.pop_back();
    forEachId(Part, Need);
  }
  return Needed;
}

bool SpirvCode::needsCapability(
    uint32_t Kind, const std::unordered_set<uint32_t> &Needed) const {
  if (Kind != Float16Capability && Kind != Float64Capability &&
      Kind != Int64AtomicsCapability)
    return true;
  bool Found = false;
  auto Inspect = [&](Span Each) {
    const uint32_t Code = opcode(Each[0]);
    if (Kind != Int64AtomicsCapability)
      Found |= isType(Each, OpTypeFloat, Kind == Float16Capability ? 16 : 64);
    // A store does not name its type.
    else if (Code >= OpAtomicLoad && Code <= OpAtomicXor && Each.size() > 1)
      Found |= Code == OpAtomicStore || wordOf(Each[1], 2) == 64;
  };
  for (uint32_t Id : Needed)
    if (auto Part = Definitions.find(Id); Part != Definitions.end())
      forEachInstruction(Part->second, Inspect);
  return Found;
}

std::vector<uint32_t> SpirvCode::select(const Names &Chosen) const {
  const std::unordered_set<uint32_t> Needed = findNeeded(Chosen);
  std::vector<uint32_t> Result(
      Words.data(), Words.data() + std::min(HeaderWords, Words.size()));
  for (Span Part : Parts) {
    const uint32_t Subject = subjectOf(Part);
    if (opcode(Part[0]) == OpCapability ? needsCapability(Part.back(), Needed)
                                        : !Subject || Needed.contains(Subject))
      Result.insert(Result.end(), Part.begin(), Part.end());
  }
  return Result;
}

} // namespace hipshot::opencl
