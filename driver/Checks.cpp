#include "Checks.h"

#include "abi/SpirvChecks.h"
#include "support/Failure.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace hipshot::driver {

static constexpr uint32_t UsualChecks = checker::Memory |
                                        checker::Uninitialised |
                                        checker::Races | checker::Barriers |
                                        checker::Restrict,
                          AllChecks = UsualChecks | checker::Lockstep;

static uint32_t parseChecks(StringRef List) {
  uint32_t Kinds = 0;
  for (StringRef Name : split(List, ',')) {
    const uint32_t Kind =
        StringSwitch<uint32_t>(Name)
            .Case("memory", checker::Memory)
            .Cases({"uninitialised", "uninitialized"}, checker::Uninitialised)
            .Case("races", checker::Races)
            .Case("barriers", checker::Barriers)
            .Case("restrict", checker::Restrict)
            .Case("lockstep", checker::Lockstep)
            .Case("all", AllChecks)
            .Default(0);
    if (!Kind)
      fail("unknown check '" + Name +
           "'; the checks are memory, uninitialised, races, barriers, "
           "restrict, lockstep and all");
    Kinds |= Kind;
  }
  return Kinds;
}

bool Checks::take(StringRef Word) {
  const bool Enables = Word.consume_front("-fhipshot-check");
  if ((!Enables && !Word.consume_front("-fno-hipshot-check")) ||
      !(Word.empty() || Word.starts_with("=")))
    return false;
  uint32_t Kinds = Enables ? UsualChecks : AllChecks;
  if (Word.consume_front("="))
    Kinds = parseChecks(Word);
  // The others rely on an access being in bounds.
  if (Enables) {
    Named |= Kinds | checker::Memory;
    Refused = 0;
  } else {
    Refused |= Kinds & checker::Memory ? AllChecks : Kinds;
    Named &= ~Refused;
  }
  return true;
}

void Checks::observe(StringRef Word) {
  const bool Enables = Word.consume_front("-fsanitize=");
  if (Enables || Word.consume_front("-fno-sanitize="))
    for (StringRef Name : split(Word, ','))
      if (Name == "address" || (!Enables && Name == "all"))
        SanitizesAddresses = Enables;
}

uint32_t Checks::kinds() const {
  return Named | (SanitizesAddresses ? checker::Memory & ~Refused : 0);
}

Flags Checks::hostFlags(bool HasDebugInfo) const {
  Flags Result = {"-D__HIPSHOT_CHECK__=" + std::to_string(kinds())};
  if (HasDebugInfo)
    return Result;
  // Reports give the line at which memory was allocated. Without the last two,
  // addr2line takes an inlined function for its caller.
  return Result +
         Flags{"-gdwarf-4", "-gline-tables-only", "-fdebug-info-for-profiling"};
}

Flags Checks::deviceFlags() const {
  // Reports name variables by their names in the IR.
  return {"-D__HIPSHOT_CHECK__=" + std::to_string(kinds()),
          "-Xclang",
          "-plugin-arg-hipshot_check",
          "-Xclang",
          std::to_string(kinds()),
          "-fno-discard-value-names"};
}

} // namespace hipshot::driver
