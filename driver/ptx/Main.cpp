// hipshot-ptx: rewrites LLVM's PTX where ptxas would misread or refuse it.

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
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

/// The mnemonic and then the operands, without the braces around a vector.
static SmallVector<StringRef> wordsOf(StringRef Line) {
  SmallVector<StringRef> Words;
  SplitString(Line.split(';').first, Words, " \t,{}");
  return Words;
}

/// The registers that \p Function multiplies as pairs of 16-bit numbers.
static StringSet<> multipliedPairs(StringRef Function) {
  StringSet<> Pairs;
  for (StringRef Line : split(Function, '\n')) {
    if (!Line.contains("f16x2"))
      continue;
    SmallVector<StringRef> Words = wordsOf(Line);
    if (Words.size() >= 4 &&
        (Words[0].starts_with("fma.") || Words[0].starts_with("mul.")))
      Pairs.insert_range(ArrayRef(Words).slice(2, 2));
  }
  return Pairs;
}

/// ptxas 12.9 and 13.0 fold a negated half, or a negative constant, into the
/// multiplication that uses its pair. If the other factor comes from the same
/// pair, that one loses the sign. They do not look into a permutation of bytes.
static std::optional<std::string> packOpaquely(StringRef Line,
                                               const StringSet<> &Multiplied) {
  if (Multiplied.empty() || !Line.contains("};"))
    return std::nullopt;
  SmallVector<StringRef> Words = wordsOf(Line);
  if (Words.size() != 4 || Words[0] != "mov.b32" ||
      !Multiplied.contains(Words[1]) || Words[2] == Words[3])
    return std::nullopt;
  return ("\t{ .reg .b32 low, high; cvt.u32.u16 low, " + Words[2] +
          "; cvt.u32.u16 high, " + Words[3] + "; prmt.b32 " + Words[1] +
          ", low, high, 0x5410; }")
      .str();
}

/// LLVM passes 65 to 127 bits as .b128, whatever version it declares.
static bool needsNewerVersion(StringRef Line, StringRef Whole) {
  return Line.consume_front(".version ") && Line < "8.3" &&
         Whole.contains(".b128");
}

static void mend(StringRef Whole, raw_ostream &Out) {
  static constexpr StringLiteral FunctionEnd = "\n}\n";
  ListSeparator Between(FunctionEnd);
  for (StringRef Function : split(Whole, FunctionEnd)) {
    Out << Between;
    StringSet<> Multiplied = multipliedPairs(Function);
    ListSeparator NewLine("\n");
    for (StringRef Line : split(Function, '\n')) {
      Out << NewLine;
      if (needsNewerVersion(Line, Whole))
        Out << ".version 8.3";
      else if (std::optional<std::string> Pack = packOpaquely(Line, Multiplied))
        Out << *Pack;
      else
        Out << narrowStore(Line);
    }
  }
  Out << '\n';
}

int main(int Count, char **Arguments) {
  ExitOnError Check("hipshot-ptx: error: ");
  if (Count != 4 || StringRef(Arguments[2]) != "-o")
    Check(createStringError("usage: hipshot-ptx INPUT -o OUTPUT"));
  auto Input = MemoryBuffer::getFile(Arguments[1]);
  if (!Input)
    Check(createFileError(Arguments[1], Input.getError()));
  Check(writeToOutput(Arguments[3], [&](raw_ostream &Out) {
    mend((*Input)->getBuffer().rtrim(), Out);
    return Error::success();
  }));
}
