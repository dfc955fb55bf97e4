#include "abi/SpirvModule.h"

#include "abi/SpirvWords.h"

#include <algorithm>
#include <charconv>
#include <cstring>

namespace hipshot {
namespace {

using namespace words;

constexpr std::string_view Prefix = "hipshot.facts:";
/// Keeps a string within the 65,535 characters that every reader must take.
constexpr size_t BytesPerString = 32000;

bool precedesStrings(uint32_t Code) {
  return std::ranges::count(
      std::initializer_list<uint32_t>{
          OpCapability, OpExtension, OpExtInstImport, OpMemoryModel,
          OpEntryPoint, OpExecutionMode, OpExecutionModeId},
      Code);
}

void appendString(std::vector<uint32_t> &Words, uint32_t Id,
                  std::string_view Bytes) {
  std::string Text(Prefix);
  for (unsigned char Byte : Bytes)
    for (int Digit : {Byte >> 4, Byte & 15})
      Text += "0123456789abcdef"[Digit];
  uint32_t TextWords = Text.size() / 4 + 1;
  Words.insert(Words.end(), {firstWord(OpString, TextWords + 2), Id});
  Words.resize(Words.size() + TextWords);
  std::memcpy(&Words[Words.size() - TextWords], Text.data(), Text.size());
}

/// Returns whether Instruction is a piece of the facts.
bool appendFacts(std::string &Facts, const uint32_t *Instruction) {
  if (opcode(*Instruction) != OpString || wordCount(*Instruction) < 3)
    return false;
  std::string_view Text(reinterpret_cast<const char *>(Instruction + 2),
                        (wordCount(*Instruction) - 2) * size_t{4});
  Text = Text.substr(0, Text.find('\0'));
  if (!Text.starts_with(Prefix))
    return false;
  for (size_t I = Prefix.size(); I + 2 <= Text.size(); I += 2) {
    unsigned char Byte = 0;
    std::from_chars(&Text[I], &Text[I] + 2, Byte, 16);
    Facts += static_cast<char>(Byte);
  }
  return true;
}

} // namespace

void insertSpirvStrings(std::vector<uint32_t> &Words,
                        const std::vector<uint32_t> &Strings) {
  auto Position = Words.begin() + HeaderWords;
  while (Position != Words.end() && precedesStrings(opcode(*Position)))
    Position += wordCount(*Position);
  Words.insert(Position, Strings.begin(), Strings.end());
}

void embedSpirvFacts(std::vector<uint32_t> &Words, std::string_view Facts) {
  std::vector<uint32_t> Strings;
  for (size_t I = 0; I < Facts.size(); I += BytesPerString)
    appendString(Strings, Words[BoundWord]++, Facts.substr(I, BytesPerString));
  insertSpirvStrings(Words, Strings);
}

SpirvParts splitSpirvImage(std::string_view Image) {
  if (Image.size() % 4 != 0 || Image.size() < HeaderWords * 4)
    return {};
  std::vector<uint32_t> Words(Image.size() / 4);
  std::memcpy(Words.data(), Image.data(), Image.size());
  if (Words[0] != Magic)
    return {};

  SpirvParts Parts{{Words.begin(), Words.begin() + HeaderWords}, {}};
  // The drivers' readers exit on a module that ends early.
  uint32_t Last = 0;
  size_t EntryPoints = 0, Functions = 0;
  for (size_t I = HeaderWords; I != Words.size(); I += wordCount(Words[I])) {
    uint32_t Count = wordCount(Words[I]);
    if (Count == 0 || Count > Words.size() - I)
      return {};
    Last = opcode(Words[I]);
    EntryPoints += Last == OpEntryPoint;
    Functions += Last == OpFunction;
    if (!appendFacts(Parts.Facts, &Words[I]))
      Parts.Code.insert(Parts.Code.end(), &Words[I], &Words[I] + Count);
  }
  if (Functions < EntryPoints || (Functions != 0 && Last != OpFunctionEnd))
    return {};
  return Parts;
}

} // namespace hipshot
