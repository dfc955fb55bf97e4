// A source is compiled as the driver compiles a file for devices alone. Its
// headers appear under their names through an overlay of the file system, so no
// name that the program chose is ever created on disk.
#include "Installation.h"
#include "compile/Dependencies.h"
#include "compile/Unit.h"
#include "compiler/Job.h"
#include "support/Failure.h"
#include "support/Files.h"
#include "support/Space.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace hipshot::driver;

namespace hipshot::rtc {
namespace {

/// Text, which diagnostics and __FILE__ then call Name.
std::string underName(StringRef Name, StringRef Text) {
  std::string Result = "#line 1 \"";
  raw_string_ostream Out(Result);
  Text.consume_front("\xEF\xBB\xBF");
  // The text may end in a backslash.
  Out.write_escaped(Name) << "\"\n" << Text << "\n\n";
  return Result;
}

/// A host function that uses each, which makes Clang instantiate and keep it.
/// The plugin reads the symbols from there.
std::string usesOf(ArrayRef<std::string> Expressions) {
  std::string Text = "#pragma clang diagnostic ignored \"-Weverything\"\n"
                     "void __hipshot_name_expressions() {\n";
  for (const std::string &Expression : Expressions)
    Text += "{ auto &&__hipshot_named =\n" +
            underName("name expression", Expression) + "; }\n";
  return Text + "}\n";
}

std::string createFolder(StringRef Name) {
  std::string Path = scratchFile(Name);
  if (std::error_code Code = sys::fs::create_directory(Path))
    fail(cannotWrite(Path, Code));
  return Path;
}

class Compile final : public Job {
public:
  Compile(const Request &Asked, Options &Opts, const Targets &Devices)
      : Asked(Asked), Opts(Opts) {
    const NamedFile &Main = Asked.Files.front();
    std::string Text = underName(Main.Name, Main.Contents);
    if (!Asked.NameExpressions.empty())
      Text += usesOf(Asked.NameExpressions);
    writeFile(Input.Path, Text);

    Opts.Common = headerFlags() + Opts.Common;
    Opts.Common += pluginOption("hiprtc=" + NameListing);
    Opts.Dependencies = {"-MD", scratchFile("rule"), {"-MT", "code"}};
    Opts.BundleOutput =
        Opts.RelocatableDeviceCode ? Devices.size() > 1 : needsBundle(Devices);
    Work = createHipUnit(Input, Output, Opts, Devices);
    Tasks = Work->begin();
  }

  Reply finish(Flags &Headers) override {
    Work->finish();
    for (std::string &Path : readPrerequisites(Opts.Dependencies.File))
      if (!isScratch(Path) && !InMemory.contains(normalise(Path)))
        Headers.push_back(std::move(Path));

    Reply Result{readFile(Output), Opts.RelocatableDeviceCode, {}};
    std::string Listing = readFile(NameListing);
    for (StringRef Line : split(Listing, '\n'))
      if (!Line.empty())
        Result.LoweredNames.push_back(Line.split('\t').first.str());
    if (Result.LoweredNames.size() != Asked.NameExpressions.size())
      failAt("hiprtc", "each name expression must name exactly one kernel or "
                       "device variable");
    return Result;
  }

private:
  static std::string normalise(StringRef Path) {
    SmallString<128> Result = Path;
    std::ignore = sys::fs::make_absolute(Result);
    sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
    return Result.c_str();
  }

  /// Shows File as Name in Folder. Of two with one name, the first stays.
  void show(StringRef Folder, StringRef Name, StringRef File) {
    std::string Path =
        normalise(sys::path::is_absolute(Name) ? Name.str()
                                               : (Folder + "/" + Name).str());
    if (InMemory.insert(Path).second)
      Overlay.addFileMapping(Path, normalise(File));
  }

  Flags headerFlags() {
    std::string First = createFolder("headers");
    for (const NamedFile &Header : drop_begin(Asked.Files)) {
      // Programs stub out HIP's headers, but every source is built on ours.
      if (Header.Name.starts_with("hip/") &&
          sys::fs::exists(prefix() + "/include/" + Header.Name))
        continue;
      std::string File = scratchFile("header");
      writeFile(File, underName(Header.Name, Header.Contents));
      show(First, Header.Name, File);
    }

    // Searched after the system's folders.
    std::string Last = createFolder("fallbacks");
    std::string Ours = prefix() + "/include/hipshot/rtc/";
    show(Last, "new", Ours + "new.h");
    for (StringRef Name : {"assert", "float", "limits", "math", "stddef",
                           "stdint", "stdio", "stdlib", "string"})
      show(Last, "c" + Name.str(), Ours + "c_library.h");
    for (StringRef Name : {"assert", "math", "stdio", "stdlib", "string"})
      show(Last, Name.str() + ".h", Ours + "c_library.h");

    std::string Description, File = scratchFile("overlay.yaml");
    raw_string_ostream Out(Description);
    Overlay.setUseExternalNames(false);
    Overlay.write(Out);
    writeFile(File, Description);
    return {"-D__HIPCC_RTC__",
            "-ivfsoverlay",
            File,
            "-I",
            First,
            "-idirafter",
            Last,
            "-include",
            "hipshot/rtc/prelude.h"};
  }

  const Request &Asked;
  const Options &Opts;
  Source Input{scratchFile("source.hip"), "hip", 0};
  std::string Output = scratchFile("code"), NameListing = scratchFile("names");
  vfs::YAMLVFSWriter Overlay;
  StringSet<> InMemory;
  std::unique_ptr<Unit> Work;
};

} // namespace

std::unique_ptr<Job> createCompile(const Request &Asked, Options &Opts,
                                   const Targets &Devices) {
  return std::make_unique<Compile>(Asked, Opts, Devices);
}

} // namespace hipshot::rtc
