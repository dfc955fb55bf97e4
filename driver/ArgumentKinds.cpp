#include "ArgumentKinds.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace hipshot::driver {

StringRef languageOf(StringRef Path, StringRef CxxLanguage) {
  return StringSwitch<StringRef>(sys::path::extension(Path))
      .CasesLower({".hip", ".cu"}, "hip")
      .CasesLower({".cpp", ".cc", ".cxx", ".c++"}, CxxLanguage)
      .Case(".C", CxxLanguage)
      .Case(".c", "c")
      .Case(".i", "cpp-output")
      .Case(".ii", "c++-cpp-output")
      .Case(".s", "assembler")
      .Case(".S", "assembler-with-cpp")
      .Cases({".ll", ".bc"}, "ir")
      .Default("");
}

bool isObjectOrLibrary(StringRef Path) {
  return is_contained({".o", ".a", ".so"}, sys::path::extension(Path));
}

/// Whether Word turns on or off a feature whose name begins with one of these.
static bool controlsAny(StringRef Word, ArrayRef<StringRef> Features) {
  Word = Word.ltrim('-');
  if (!Word.consume_front("fno-"))
    Word.consume_front("f");
  return any_of(Features, [&](StringRef F) { return Word.starts_with(F); });
}

bool isInstrumentation(StringRef Word) {
  return controlsAny(Word,
                     {"sanitize", "lto", "profile", "coverage", "test-coverage",
                      "gsplit-dwarf", "time-trace", "stack-usage"});
}

bool isHostOnly(StringRef Word) {
  return isInstrumentation(Word) ||
         controlsAny(Word,
                     {"openmp", "stack-", "cf-protection", "xray",
                      "instrument-functions", "mcmodel", "gz", "Wa,", "pg"});
}

} // namespace hipshot::driver
