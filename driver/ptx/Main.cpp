// hipshot-ptx: rewrites LLVM's PTX where ptxas would misread or refuse it.

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

/// By the names that LLVM gives registers, and 0 for any other operand.
static unsigned bitsOf(StringRef Operand) {
  return StringSwitch<unsigned>(Operand.rtrim("0123456789"))
      .Case("%rs", 16)
      .Case("%r", 32)
      .Case("%rd", 64)
      .Default(0);
}

/// A store of fewer bits than its register has must drop the upper ones. But if
/// the register holds a floating-point result, ptxas 12.9 and 13.0 convert that
/// to an integer. LLVM's back end makes such stores after all passes have run,
/// as for a packed member. So each first narrows its value with an instruction
/// of its own, which ptxas gets right and then optimises away.
static std::string narrowStore(StringRef Line) {
  StringRef Mnemonic = getToken(Line).first;
  auto [Target, Rest] = Line.split("],");
  auto [Values, Comment] = Rest.split(';');
  unsigned StoredBits = 0;
  if (!Mnemonic.starts_with("st.") ||
      !to_integer(Mnemonic.rsplit('.').second.ltrim("bsu"), StoredBits, 10))
    return Line.str();

  std::string Narrowing;
  SmallVector<std::string> Operands;
  for (StringRef Operand : split(Values.trim(" \t{}"), ',')) {
    Operands.emplace_back(Operand = Operand.trim());
    unsigned Bits = bitsOf(Operand);
    if (Bits <= StoredBits)
      continue;
    // No register has 8 bits, and any change of width will do.
    Operands.back() = "narrow" + utostr(Operands.size());
    Narrowing += formatv(".reg .b{0} {1}; cvt.u{0}.u{2} {1}, {3}; ",
                         Bits == 32 ? 16 : 32, Operands.back(), Bits, Operand);
  }
  if (Narrowing.empty())
    return Line.str();
  std::string Stored = join(Operands, ", ");
  if (Values.contains('{'))
    Stored = "{" + Stored + "}";
  return ("\t{ " + Narrowing + Target.ltrim() + "], " + Stored + "; }" +
          Comment)
      .str();
}

/// LLVM passes 65 to 127 bits as .b128, whatever version it declares.
static bool needsNewerVersion(StringRef Line, StringRef Whole) {
  return Line.consume_front(".version ") && Line < "8.3" &&
         Whole.contains(".b128");
}

int main(int Count, char **Arguments) {
  ExitOnError Check("hipshot-ptx: error: ");
  if (Count != 4 || StringRef(Arguments[2]) != "-o")
    Check(createStringError("usage: hipshot-ptx INPUT -o OUTPUT"));
  auto Input = MemoryBuffer::getFile(Arguments[1]);
  if (!Input)
    Check(createFileError(Arguments[1], Input.getError()));
  Check(writeToOutput(Arguments[3], [&](raw_ostream &Out) {
    StringRef Whole = (*Input)->getBuffer().rtrim();
    for (StringRef Line : split(Whole, '\n'))
      Out << (needsNewerVersion(Line, Whole) ? ".version 8.3"
                                             : narrowStore(Line))
          << '\n';
    return Error::success();
  }));
}
