// hipshot-config, also installed under the names of ROCm's tools.
#include "config/Query.h"
#include "support/Failure.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace hipshot::driver;

std::string hipshot::driver::forShell(const Flags &Words) {
  std::string Line;
  for (const std::string &Word : Words) {
    if (!Line.empty())
      Line += ' ';
    for (char C : Word) {
      if (StringRef(" \t\"'\\$`&|;<>()*?[]#").contains(C))
        Line += '\\';
      Line += C;
    }
  }
  return Line;
}

static void printUsage(StringRef Program, ArrayRef<Query> Queries) {
  outs() << "usage: " << Program << " OPTION...\n";
  for (const Query &Each : Queries)
    outs() << "  " << left_justify(Each.Spellings, 30) << Each.Meaning << '\n';
}

int main(int Argc, const char **Argv) {
  StringRef Program = sys::path::filename(Argv[0]);
  if (Program == "rocm_agent_enumerator" || Program.ends_with("-arch")) {
    listAmdProcessors(Program);
    return EXIT_SUCCESS;
  }

  ArrayRef<Query> Queries = ownQueries();
  SmallVector<StringRef> Names(Argv + 1, Argv + Argc);
  if (Program == "hipconfig") {
    Queries = hipconfigQueries();
    if (Names.empty())
      Names = {"--full"};
  }
  if (Names.empty() || is_contained(Names, "--help") ||
      is_contained(Names, "-h")) {
    printUsage(Program, Queries);
    return Names.empty() ? EXIT_FAILURE : EXIT_SUCCESS;
  }

  Flags Answers;
  for (StringRef Name : Names) {
    const Query *Found = find_if(Queries, [&](const Query &Each) {
      return is_contained(split(Each.Spellings, ' '), Name);
    });
    if (Found == Queries.end())
      failAt(Program, "unknown option '" + Name + "'; see --help");
    Answers.push_back(Found->Answer());
  }
  std::erase(Answers, "");
  outs() << join(Answers, " ") << '\n';
}
