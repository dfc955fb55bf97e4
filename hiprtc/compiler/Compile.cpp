// A source is compiled as the driver compiles a file for devices alone. Most of
// that time would go into the device library, so the cache keeps it
// precompiled.
#include "Installation.h"
#include "compile/Unit.h"
#include "compiler/Cache.h"
#include "compiler/Headers.h"
#include "compiler/Job.h"
#include "support/Failure.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace hipshot::driver;

namespace hipshot::rtc {
namespace {

/// A host function that uses each, which makes Clang instantiate and keep it.
/// The plugin reads the symbols from there.
std::string usesOf(ArrayRef<std::string> Expressions) {
  if (Expressions.empty())
    return {};
  std::string Text = "#pragma clang diagnostic ignored \"-Weverything\"\n"
                     "void __hipshot_name_expressions() {\n";
  for (const std::string &Expression : Expressions)
    Text += "{ auto &&__hipshot_named =\n" +
            underName("name expression", Expression) + "; }\n";
  return Text + "}\n";
}

/// Leaves out what differs between one program's compiles, and cannot change
/// the device library: warnings, forced includes and the program's own macros.
Flags flagsOfLibrary(ArrayRef<std::string> Words) {
  Flags Kept;
  while (!Words.empty()) {
    StringRef Word = Words.front();
    bool TakesNext = is_contained({"-D", "-U", "-include", "-mllvm"}, Word) ||
                     Word.starts_with("-X");
    ArrayRef<std::string> Option = Words.take_front(1 + TakesNext);
    Words = Words.drop_front(Option.size());

    StringRef Macro = TakesNext ? Option.back() : Word.substr(2);
    bool IsOurs = Macro.starts_with("_") || Macro.starts_with("HIP") ||
                  Macro.starts_with("NDEBUG");
    bool Differs = Word.starts_with("-D") || Word.starts_with("-U")
                       ? !IsOurs
                       : Word.starts_with("-include") ||
                             Word.starts_with("-R") ||
                             (Word.starts_with("-W") && !Word.contains(','));
    if (!Differs)
      Kept += Option.vec();
  }
  return Kept;
}

/// One run of the driver's commands for a HIP file.
class Compile : public Job {
public:
  Compile(std::string Path, ArrayRef<NamedFile> InMemory, Options Given,
          const Targets &Devices)
      : Input{std::move(Path), "hip", 0}, Includes(InMemory),
        Opts(std::move(Given)) {
    Opts.Common =
        Includes.flags() + Opts.Common + pluginOption("hiprtc=" + NameListing);
    Opts.Dependencies = {"-MD", scratchFile("rule"), {"-MT", "code"}};
    Work = createHipUnit(Input, Output, Opts, Devices);
    Tasks = Work->begin();
  }

  Reply finish(Flags &Read) override {
    Work->finish();
    Read = Includes.filesIn(Opts.Dependencies.File);
    Reply Result{readFile(Output), Opts.RelocatableDeviceCode, {}};
    std::string Listing = readFile(NameListing);
    for (StringRef Line : split(Listing, '\n'))
      if (!Line.empty())
        Result.LoweredNames.push_back(Line.split('\t').first.str());
    return Result;
  }

private:
  Source Input;
  Headers Includes;
  Options Opts;
  std::string Output = scratchFile("code"), NameListing = scratchFile("names");
  std::unique_ptr<Unit> Work;
};

/// Nothing if that fails: the compile itself then says what is wrong.
std::optional<Reply> precompileLibrary(Options Opts, const Targets &Devices) {
  Opts.Common = flagsOfLibrary(Opts.Common);
  // The cache goes by the headers' contents, and so must Clang.
  Opts.Common +=
      {"-w", "-Xclang", "-emit-pch", "-Xclang", "-fno-pch-timestamp"};
  Opts.EmitLLVM = true;
  Opts.BundleOutput = false;
  Compile Library(prefix() + "/include/hipshot/rtc/precompiled.h", {},
                  std::move(Opts), Devices);

  CacheEntry Entry({}, Library.Tasks);
  std::string Log;
  if (std::optional<Reply> Stored = Entry.load(Log))
    return Stored;
  if (!Entry.isEnabled() || trySideBySide(Library.Tasks))
    return std::nullopt;
  Flags Read;
  Reply Result = Library.finish(Read);
  Entry.store(Result, "", Read);
  return Result;
}

class ProgramCompile final : public Compile {
public:
  ProgramCompile(const Request &Asked, const Options &Opts,
                 const Targets &Devices)
      : Compile(writeSource(Asked), ArrayRef(Asked.Files).drop_front(), Opts,
                Devices),
        Asked(Asked), Given(Opts), Devices(Devices) {}

  void prepare() override {
    std::optional<Reply> Library =
        Devices.size() == 1 ? precompileLibrary(Given, Devices) : std::nullopt;
    if (!Library)
      return;
    // A copy, since another process may prune the entry.
    std::string File = scratchFile("library.pch");
    writeFile(File, Library->Code);
    Tasks.front().front() += {"-Xclang", "-include-pch", "-Xclang", File};
  }

  Reply finish(Flags &Read) override {
    Reply Result = Compile::finish(Read);
    if (Result.LoweredNames.size() != Asked.NameExpressions.size())
      failAt("hiprtc", "each name expression must name exactly one kernel or "
                       "device variable");
    return Result;
  }

private:
  static std::string writeSource(const Request &Asked) {
    std::string Path = scratchFile("source.hip");
    const NamedFile &Main = Asked.Files.front();
    writeFile(Path, underName(Main.Name, Main.Contents) +
                        usesOf(Asked.NameExpressions));
    return Path;
  }

  const Request &Asked;
  const Options &Given;
  const Targets &Devices;
};

} // namespace

std::unique_ptr<Job> createCompile(const Request &Asked, Options &Opts,
                                   const Targets &Devices) {
  Opts.BundleOutput =
      Opts.RelocatableDeviceCode ? Devices.size() > 1 : needsBundle(Devices);
  return std::make_unique<ProgramCompile>(Asked, Opts, Devices);
}

} // namespace hipshot::rtc
