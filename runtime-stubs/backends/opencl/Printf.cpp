#include "backends/opencl/Printf.h"

#include "abi/SpirvServices.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

namespace hipshot::opencl {
namespace {

struct Value {
  uint64_t Word;
  std::string Text;
};

std::vector<Value> readValues(std::span<const uint64_t> Message) {
  std::span Body = Message.subspan(MessageHeaderWords);
  size_t Count = std::min<size_t>(
      {Message[ValueCountWord], Body.size(), MaxPrintArguments + 1});
  std::string_view Texts(reinterpret_cast<const char *>(Body.data() + Count),
                         Body.subspan(Count).size_bytes());
  std::vector<Value> Values;
  for (size_t I = 0; I != Count; ++I) {
    std::string_view Text;
    if (Message[StringMaskWord] >> I & 1) {
      Text = Texts.substr(0, Texts.find('\0'));
      Texts.remove_prefix(std::min(Text.size() + 1, Texts.size()));
    }
    Values.push_back({Body[I], std::string(Text)});
  }
  return Values;
}

std::string print(const std::string &Format, auto Argument) {
  int Length = std::snprintf(nullptr, 0, Format.c_str(), Argument);
  std::string Text(std::max(Length, 0), '\0');
  std::snprintf(Text.data(), Text.size() + 1, Format.c_str(), Argument);
  return Text;
}

/// Options lies between the percent sign and Letter. Arguments has a value for
/// each star, and then the one to convert.
std::optional<std::string> convert(std::string_view Options, char Letter,
                                   const Value *Arguments) {
  std::string Format = "%", Length;
  for (char C : Options) {
    if (C == '*') {
      auto Number = static_cast<int>(Arguments++->Word);
      if (Number < 0 && Format.back() == '.')
        Format.pop_back();
      else
        Format += std::to_string(Number);
    } else if (C >= 'A') {
      Length += C;
    } else if (std::strchr("-+ #.'0123456789", C)) {
      Format += C;
    } else {
      return std::nullopt;
    }
  }

  uint64_t Word = Arguments->Word;
  if (std::strchr("diouxXbB", Letter))
    return Length.empty() || Length == "h" || Length == "hh"
               ? print(Format + Length + Letter, static_cast<int>(Word))
               : print(Format + "ll" + Letter, static_cast<long long>(Word));
  if (std::strchr("aAeEfFgG", Letter))
    return print(Format + Letter, std::bit_cast<double>(Word));
  if (Letter == 'c')
    return print(Format + Letter, static_cast<int>(Word));
  if (Letter == 'p')
    return print(Format + Letter, reinterpret_cast<void *>(Word));
  if (Letter == 's')
    return print(Format + Letter, Arguments->Text.c_str());
  return std::nullopt;
}

} // namespace

std::string formatMessage(std::span<const uint64_t> Message) {
  std::vector<Value> Values = readValues(Message);
  std::string Text;
  size_t Next = 1;
  for (const char *Rest = Values.empty() ? "" : Values[0].Text.c_str();
       *Rest;) {
    if (*Rest != '%') {
      Text += *Rest++;
      continue;
    }
    auto [End, Letter, Stars] = parseConversion(Rest + 1);
    std::string_view Written(std::exchange(Rest, End), End);
    if (Letter == '%') {
      Text += '%';
      continue;
    }
    std::optional<std::string> Converted;
    if (Letter != 0 && Next + Stars < Values.size())
      Converted =
          convert(Written.substr(1, Written.size() - 2), Letter, &Values[Next]);
    Text += Converted.value_or(std::string(Written));
    Next += Stars + 1;
  }
  return Text;
}

} // namespace hipshot::opencl
