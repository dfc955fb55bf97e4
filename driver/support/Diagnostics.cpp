#include "support/Diagnostics.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace hipshot::driver {
namespace {

/// A message with its include stack, source excerpt and notes.
struct Diagnostic {
  std::string Text;
  /// Empty for other output, such as that of -v.
  StringRef Headline;
};

bool isHeadline(StringRef Line) {
  // Excerpts are indented.
  return !Line.starts_with(" ") &&
         (Line.contains("error: ") || Line.contains("warning: ") ||
          Line.contains("remark: "));
}

bool isTally(StringRef Line) {
  static const Regex Tally("[0-9]+ (warning|error)s? generated( when .*)?\\.");
  return Line.contains(" generated") && Tally.match(Line);
}

/// ptxas says this even of a variable that is defined further on. The pass
/// that declares those names the undefined ones itself.
bool isMisleading(StringRef Line) {
  return Line.starts_with("ptxas warning") &&
         Line.contains("Unresolved extern variable");
}

/// Tally receives the closing line, which names the target.
std::vector<Diagnostic> split(StringRef Text, StringRef &Tally) {
  std::vector<Diagnostic> Diagnostics(1);
  std::string IncludeStack;
  while (!Text.empty()) {
    size_t Length = std::min(Text.find('\n'), Text.size() - 1) + 1;
    StringRef Line = Text.take_front(Length);
    Text = Text.drop_front(Length);
    if (Line.contains("In file included from ")) {
      IncludeStack += Line;
    } else if (isTally(Line)) {
      Tally = Line;
    } else if (!isMisleading(Line)) {
      if (isHeadline(Line))
        Diagnostics.push_back({"", Line});
      Diagnostics.back().Text += std::exchange(IncludeStack, "") + Line.str();
    }
  }
  return Diagnostics;
}

/// Whether a line began in colour depends on the one before it.
StringRef withoutColourReset(StringRef Line) {
  while (Line.consume_front("\033[0m"))
    ;
  return Line;
}

} // namespace

void printNewDiagnostics(StringRef Text) {
  static StringSet<> Printed;
  StringRef Tally;
  std::vector<Diagnostic> Diagnostics = split(Text, Tally);
  erase_if(Diagnostics, [](const Diagnostic &D) {
    return Printed.contains(withoutColourReset(D.Headline));
  });

  bool AnyNew = false;
  for (const Diagnostic &D : Diagnostics) {
    errs() << D.Text;
    if (D.Headline.empty())
      continue;
    Printed.insert(withoutColourReset(D.Headline));
    AnyNew = true;
  }
  if (AnyNew)
    errs() << Tally;
}

} // namespace hipshot::driver
