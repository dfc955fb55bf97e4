#include "support/Demangle.h"

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include <cxxabi.h>

namespace hipshot {

static constexpr size_t EscapeLength = 3;

/// The byte that "_XX" at this position stands for, or 0.
static uint8_t escapedByte(std::string_view Name, size_t At) {
  constexpr std::string_view Digits = "0123456789ABCDEF";
  if (At + EscapeLength > Name.size() || Name[At] != '_')
    return 0;
  size_t High = Digits.find(Name[At + 1]), Low = Digits.find(Name[At + 2]);
  return High == Digits.npos || Low == Digits.npos ? 0 : High * 16 + Low;
}

/// The UTF-8 character beyond ASCII that is escaped at this position, if any.
static std::string escapedCharacter(std::string_view Name, size_t At) {
  const uint8_t First = escapedByte(Name, At);
  if (First < 0xC2 || First > 0xF4)
    return {};
  std::string Bytes(1, char(First));
  while (Bytes.size() != size_t(std::countl_one(First))) {
    const uint8_t Next = escapedByte(Name, At + EscapeLength * Bytes.size());
    if (std::countl_one(Next) != 1)
      return {};
    Bytes += char(Next);
  }
  return Bytes;
}

/// Punctuation is the "$" of unnamed types, and the "." before a suffix that
/// keeps static names apart. Its escapes are common in ordinary names too.
static std::string unescape(std::string_view Name, bool Punctuation) {
  std::string Result;
  for (size_t At = 0; At != Name.size();) {
    if (Punctuation && escapedByte(Name, At) == '.')
      break;
    std::string Bytes = Punctuation && escapedByte(Name, At) == '$'
                            ? "$"
                            : escapedCharacter(Name, At);
    Result += Bytes.empty() ? Name.substr(At, 1) : Bytes;
    At += Bytes.empty() ? 1 : EscapeLength * Bytes.size();
  }
  return Result;
}

/// Empty if Name is not a whole mangled name.
static std::string demangleExactly(const std::string &Name) {
  std::unique_ptr<char, decltype(&std::free)> Text(
      abi::__cxa_demangle(Name.c_str(), nullptr, nullptr, nullptr), &std::free);
  return Text ? Text.get() : "";
}

static size_t countParameters(std::string_view Signature) {
  if (!Signature.ends_with(')') || Signature.ends_with("()"))
    return 0;
  size_t Count = 1, Depth = 0;
  for (size_t At = Signature.size(); At-- != 0;) {
    const char Letter = Signature[At];
    Count += Letter == ',' && Depth == 1;
    Depth += Letter == ')' || Letter == '>';
    if ((Letter == '(' || Letter == '<') && --Depth == 0)
      break;
  }
  return Count;
}

std::string demangle(const std::string &Name,
                     std::optional<size_t> ArgumentCount) {
  // A plain name such as "f" would be read as a type.
  if (!Name.starts_with("_Z"))
    return unescape(Name, /*Punctuation=*/false);
  // A wrong reading takes letters of the name for parameters, or the reverse.
  std::string FirstValid;
  for (const std::string &Reading :
       {unescape(Name, /*Punctuation=*/false), Name,
        unescape(Name, /*Punctuation=*/true)}) {
    std::string Text = demangleExactly(Reading);
    if (!Text.empty() && countParameters(Text) == ArgumentCount)
      return Text;
    if (FirstValid.empty())
      FirstValid = std::move(Text);
  }
  return FirstValid.empty() ? Name : FirstValid;
}

} // namespace hipshot
