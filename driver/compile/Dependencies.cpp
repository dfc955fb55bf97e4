#include "compile/Dependencies.h"

#include "support/Files.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace hipshot::driver {

/// Splits a rule at white space. The words keep Make's escapes.
static std::vector<std::string> splitRule(StringRef Rule) {
  std::vector<std::string> Words(1);
  for (size_t At = 0; At < Rule.size(); ++At) {
    StringRef Rest = Rule.drop_front(At);
    if (!isSpace(Rest[0]) && !Rest.starts_with("\\\n"))
      Words.back() +=
          Rest[0] == '\\' ? Rule.substr(At++, 2) : Rest.substr(0, 1);
    else if (!Words.back().empty())
      Words.emplace_back();
  }
  std::erase(Words, "");
  return Words;
}

static auto findColon(std::vector<std::string> &Words) {
  return find_if(Words, [](auto &Word) { return Word.back() == ':'; });
}

std::vector<std::string> readPrerequisites(StringRef File) {
  std::vector<std::string> Words = splitRule(readFile(File)), Paths;
  for (StringRef Word : drop_begin(make_range(findColon(Words), Words.end()))) {
    std::string &Path = Paths.emplace_back();
    for (; !Word.empty(); Word = Word.drop_front()) {
      if (is_contained({"\\ ", "\\#", "$$"}, Word.take_front(2)))
        Word = Word.drop_front();
      Path += Word.front();
    }
  }
  return Paths;
}

std::string mergeDependencies(ArrayRef<std::string> Files, bool PhonyRules) {
  std::string RuleTargets;
  SetVector<std::string, std::vector<std::string>, StringSet<>> Prerequisites;
  for (const std::string &File : Files) {
    std::vector<std::string> Words = splitRule(readFile(File));
    auto Colon = findColon(Words);
    if (Colon == Words.end())
      continue;
    RuleTargets = join(Words.begin(), Colon + 1, " ");
    Prerequisites.insert(Colon + 1, Words.end());
  }

  std::string Rule = RuleTargets;
  for (const std::string &Prerequisite : Prerequisites)
    Rule += " \\\n  " + Prerequisite;
  Rule += '\n';
  if (PhonyRules && !Prerequisites.empty())
    for (const std::string &Header : drop_begin(Prerequisites))
      Rule += Header + ":\n";
  return Rule;
}

} // namespace hipshot::driver
