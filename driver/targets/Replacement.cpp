#include "targets/Replacement.h"

#include "Options.h"
#include "targets/Target.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace hipshot::driver {

/// Of the processors with 32 lanes, the one that most builds accept.
static constexpr StringRef WidelyKnownProcessor = "gfx1030";

static bool isAmdProcessor(StringRef Name) {
  return Name.starts_with("gfx") || Name == "amdgcnspirv";
}

static unsigned countLanes(StringRef Name) {
  return Name.starts_with("gfx") && !Name.starts_with("gfx1") ? 64 : 32;
}

/// Builds work out a wave's width from the name, and pass it on in macros.
static void warnOfOtherWidths(const Flags &Replaced, const Flags &Built) {
  for (const std::string &Name : Built) {
    unsigned Lanes = countLanes(Name);
    if (none_of(Replaced,
                [&](StringRef Each) { return countLanes(Each) == Lanes; }))
      WithColor::warning(errs(), "hipshot")
          << Name << " has " << Lanes << " lanes, but replaces "
          << Replaced.front() << ", which has " << countLanes(Replaced.front())
          << "; configure the build for "
          << (Lanes == 32 ? WidelyKnownProcessor : StringRef(Name)) << '\n';
  }
}

static Flags resolveNative(Flags Names) {
  if (std::erase(Names, "native") || Names.empty())
    Names += detectTargets();
  return Names;
}

Flags parseReplacements(StringRef List) {
  SmallVector<StringRef> Names;
  SplitString(List, Names, ",; \t\r\n");
  return {Names.begin(), Names.end()};
}

Flags replacementsFromEnvironment() {
  return parseReplacements(std::getenv("HIPSHOT_OFFLOAD_ARCH"));
}

Flags replaceAmdProcessors(const Flags &Named, const Flags &Replacements) {
  if (Replacements.empty())
    return resolveNative(Named);

  Flags Kept, Replaced;
  for (const std::string &Name : Named)
    if (Name != "native")
      (isAmdProcessor(Name) ? Replaced : Kept).push_back(Name);
  if (!Named.empty() && Kept == Named)
    return Kept;

  Flags Built = resolveNative(Replacements);
  if (!Replaced.empty())
    warnOfOtherWidths(Replaced, Built);
  return Kept + Built;
}

Flags advertisedProcessors() {
  Flags Replacements = replacementsFromEnvironment();
  Flags Names;
  Options Defaults;
  for (const std::string &Each : resolveNative(Replacements)) {
    // Refuses a misspelt name before a build is configured with it.
    createTarget(Each, Defaults);
    if (!isAmdProcessor(Each) && Replacements.empty())
      continue;
    StringRef Name = isAmdProcessor(Each) ? StringRef(Each).split(':').first
                                          : WidelyKnownProcessor;
    if (!is_contained(Names, Name))
      Names.push_back(Name.str());
  }
  return Names;
}

} // namespace hipshot::driver
