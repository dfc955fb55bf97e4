// hiprtc's options are the driver's, with a few other spellings.
#include "compiler/Job.h"
#include "support/Failure.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace hipshot::driver;

namespace hipshot::rtc {

static std::string respell(StringRef Word, const Request &Asked) {
  for (StringRef Prefix : TargetOptions) {
    if (!Word.consume_front(Prefix))
      continue;
    if (Word == "native" && !Asked.Device.empty())
      Word = Asked.Device;
    StringRef Family = Word.consume_front("compute_") ? "sm_" : "";
    return ("--offload-arch=" + Family + Word).str();
  }
  // No shell has taken apart "-I folder".
  if (Word.starts_with("-I ") || Word.starts_with("-D ") ||
      Word.starts_with("-U "))
    return (Word.take_front(2) + Word.drop_front(2).ltrim()).str();
  return Word == "-hip-pch" ? "" : Word.str();
}

static void checkOptions(const Options &Opts) {
  if (!Opts.LinkArguments.empty())
    failAt("hiprtc", "'" + Opts.LinkArguments.front() +
                         "' is an input; pass sources and bitcode through "
                         "hiprtc's calls");
  if (Opts.LastStage < Stage::Object || Opts.Sides == Side::Host ||
      !Opts.Output.empty() || !Opts.Dependencies.Flag.empty() ||
      Opts.EmitLLVM || Opts.SaveTemporaries)
    failAt("hiprtc",
           "options that choose the output, such as -o, -S, -E, -M, "
           "-emit-llvm and -save-temps, do not apply; use hipshot for those");
}

Options readOptions(const Request &Asked) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words = {"hiprtc"};
  for (const std::string &Word : Asked.Options)
    Words.push_back(Word.c_str());
  if (const char *More =
          std::getenv(Asked.Links ? "HIPRTC_LINK_OPTIONS_APPEND"
                                  : "HIPRTC_COMPILE_OPTIONS_APPEND"))
    cl::TokenizeGNUCommandLine(More, Saver, Words);
  for (const char *&Word : Words)
    Word = Saver.save(respell(Word, Asked)).data();
  std::string Replacement = "--hipshot-offload-arch=" + Asked.Device;
  if (Asked.StandsIn)
    Words.push_back(Replacement.c_str());

  // These are meant for the build of a program, and not for its runs.
  for (const char *Variable :
       {"HIPCC_COMPILE_FLAGS_APPEND", "HIPCC_LINK_FLAGS_APPEND",
        "HIPSHOT_OFFLOAD_ARCH"})
    unsetenv(Variable);
  Options Opts = parseOptions(Words);
  checkOptions(Opts);
  if (Opts.TargetNames.empty() && !Asked.Device.empty())
    Opts.TargetNames = {Asked.Device};
  Opts.LastStage = Stage::Object;
  Opts.Sides = Side::Device;
  return Opts;
}

} // namespace hipshot::rtc
