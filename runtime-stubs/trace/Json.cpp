#include "trace/Json.h"

#include <bit>

namespace hipshot {

/// The length of the UTF-8 sequence that Text begins with, or 0 if invalid.
static size_t sequenceLength(std::string_view Text) {
  const size_t Length = std::countl_one(uint8_t(Text.front()));
  if (Length == 0)
    return 1;
  if (Length == 1 || Length > 4 || Length > Text.size())
    return 0;
  uint32_t Code = uint8_t(Text.front()) & (0xFF >> Length);
  for (const uint8_t Byte : Text.substr(1, Length - 1)) {
    if (std::countl_one(Byte) != 1)
      return 0;
    Code = Code << 6 | (Byte & 0x3F);
  }
  constexpr uint32_t Least[] = {0x80, 0x800, 0x10000};
  const bool IsSurrogate = Code >= 0xD800 && Code < 0xE000;
  return Code < Least[Length - 2] || Code > 0x10FFFF || IsSurrogate ? 0
                                                                    : Length;
}

std::string quoteJson(std::string_view Text) {
  std::string Quoted = "\"";
  while (!Text.empty()) {
    const uint8_t First = Text.front();
    const size_t Length = sequenceLength(Text);
    if (Length == 0) {
      Quoted += "\\ufffd";
    } else if (First < ' ' || First == '"' || First == '\\') {
      Quoted += "\\u00";
      Quoted += "0123456789abcdef"[First >> 4];
      Quoted += "0123456789abcdef"[First & 15];
    } else {
      Quoted += Text.substr(0, Length);
    }
    Text.remove_prefix(Length == 0 ? 1 : Length);
  }
  return Quoted + '"';
}

JsonObject &JsonObject::raw(std::string_view Key, std::string_view Value) {
  if (!Members.empty())
    Members += ',';
  Members.append(quoteJson(Key)).append(":").append(Value);
  return *this;
}

JsonObject &JsonObject::time(std::string_view Key, uint64_t Nanoseconds) {
  return raw(Key, std::to_string(Nanoseconds / 1000) + '.' +
                      std::to_string(1000 + Nanoseconds % 1000).substr(1));
}

} // namespace hipshot
