#include "compiler/Headers.h"

#include "Installation.h"
#include "compile/Dependencies.h"
#include "support/Failure.h"
#include "support/Files.h"
#include "support/Space.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace hipshot::driver;

namespace hipshot::rtc {

static std::string normalise(const Twine &Path) {
  SmallString<128> Result;
  Path.toVector(Result);
  std::ignore = sys::fs::make_absolute(Result);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result.c_str();
}

std::string underName(StringRef Name, StringRef Text) {
  std::string Result = "#line 1 \"";
  raw_string_ostream Out(Result);
  Text.consume_front("\xEF\xBB\xBF");
  // The text may end in a backslash.
  Out.write_escaped(Name) << "\"\n" << Text << "\n\n";
  return Result;
}

Headers::Headers(ArrayRef<NamedFile> InMemory) : First(scratchFile("headers")) {
  // Clang would skip a folder that only names with ".." lead through.
  if (std::error_code Code = sys::fs::create_directory(First))
    fail(cannotWrite(First, Code));
  for (const NamedFile &Header : InMemory) {
    // Programs stub out HIP's headers, but every source is built on ours.
    if (Header.Name.starts_with("hip/") &&
        sys::fs::exists(prefix() + "/include/" + Header.Name))
      continue;
    std::string File = scratchFile("header");
    writeFile(File, underName(Header.Name, Header.Contents));
    show(First, Header.Name, File);
  }

  // The same in every run, since a precompiled header records it.
  std::string Ours = prefix() + "/include/hipshot/rtc/";
  Last = Ours + "stand-ins";
  show(Last, "new", Ours + "new.h");
  for (StringRef Name : {"assert", "float", "limits", "math", "stddef",
                         "stdint", "stdio", "stdlib", "string"})
    show(Last, "c" + Name.str(), Ours + "c_library.h");
  for (StringRef Name : {"assert", "math", "stdio", "stdlib", "string"})
    show(Last, Name.str() + ".h", Ours + "c_library.h");
}

/// Of two with one name, the first stays.
void Headers::show(StringRef Folder, StringRef Name, StringRef File) {
  Shown.try_emplace(sys::path::is_absolute(Name)
                        ? normalise(Name)
                        : normalise(Folder + "/" + Name),
                    File);
}

Flags Headers::flags() const {
  vfs::YAMLVFSWriter Overlay;
  Overlay.setUseExternalNames(false);
  for (const auto &[Path, File] : Shown)
    Overlay.addFileMapping(Path, normalise(File));
  std::string Description, File = scratchFile("overlay.yaml");
  raw_string_ostream Out(Description);
  Overlay.write(Out);
  writeFile(File, Description);
  return Flags{"-ivfsoverlay", File, "-I", First, "-idirafter", Last} +
         Flags{"-D__HIPCC_RTC__", "-include", "hipshot/rtc/prelude.h"};
}

Flags Headers::filesIn(StringRef RuleFile) const {
  Flags Files = readPrerequisites(RuleFile);
  for (std::string &Path : Files)
    if (auto Found = Shown.find(normalise(Path)); Found != Shown.end())
      Path = Found->second;
  std::erase_if(Files, isScratch);
  return Files;
}

} // namespace hipshot::rtc
