#include "support/Files.h"

#include "support/Failure.h"
#include "support/Signals.h"
#include "support/Space.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <vector>

using namespace llvm;

namespace hipshot::driver {
namespace {

struct Leftovers {
  std::string Scratch;
  std::vector<std::string> Outputs;

  ~Leftovers() {
    if (!Scratch.empty())
      std::ignore = sys::fs::remove_directories(Scratch);
    for (const std::string &Output : Outputs)
      if (sys::fs::is_regular_file(Output))
        std::ignore = sys::fs::remove(Output);
    releaseSignals();
  }
} RemovedAtExit;

} // namespace

const std::string &scratchDirectory() {
  if (RemovedAtExit.Scratch.empty()) {
    holdSignals();
    SmallString<128> Path;
    if (std::error_code Code = sys::fs::createUniqueDirectory("hipshot", Path))
      fail("cannot create a temporary directory (check TMPDIR): " +
           Code.message());
    RemovedAtExit.Scratch = Path.str();
  }
  return RemovedAtExit.Scratch;
}

bool isScratch(StringRef Path) {
  return !RemovedAtExit.Scratch.empty() &&
         Path.starts_with(RemovedAtExit.Scratch);
}

std::string scratchFile(const Twine &Name) {
  static unsigned Count = 0;
  return (scratchDirectory() + "/" + Twine(Count++) + "-" + Name).str();
}

std::string claimOutput(std::string Path) {
  // /dev/stdout is a link that can lead to a regular file.
  if (Path != "-" && !sys::fs::is_symlink_file(Path))
    RemovedAtExit.Outputs.push_back(Path);
  return Path;
}

void keepOutputs() { RemovedAtExit.Outputs.clear(); }

std::string readFile(StringRef Path) {
  return check(errorOrToExpected(MemoryBuffer::getFileOrSTDIN(Path)), Path)
      ->getBuffer()
      .str();
}

std::error_code writeInPlace(StringRef Path, StringRef Contents) {
  std::error_code Code;
  raw_fd_ostream Out(Path, Code);
  if (Code)
    return Code;
  Out << Contents;
  Out.flush();
  Code = Out.error();
  Out.clear_error();
  return Code;
}

static std::error_code writeAndRename(StringRef Path, StringRef Contents) {
  SmallString<128> Draft = sys::path::parent_path(Path);
  SmallString<32> Name;
  sys::fs::createUniquePath(".hipshot-%%%%%%%%", Name, /*MakeAbsolute=*/false);
  sys::path::append(Draft, Name);
  std::error_code Code = writeInPlace(claimOutput(Draft.c_str()), Contents);
  return Code ? Code : sys::fs::rename(Draft, Path);
}

std::error_code tryWriteFile(StringRef Path, StringRef Contents) {
  bool Replaceable = Path != "-" && !sys::fs::is_symlink_file(Path) &&
                     (sys::fs::is_regular_file(Path) || !sys::fs::exists(Path));
  return (Replaceable ? writeAndRename : writeInPlace)(Path, Contents);
}

void writeFile(StringRef Path, StringRef Contents) {
  if (std::error_code Code = tryWriteFile(Path, Contents))
    fail(cannotWrite(Path, Code));
}

std::string withExtension(StringRef Path, StringRef Extension) {
  SmallString<128> Result = Path;
  sys::path::replace_extension(Result, Extension);
  return Result.c_str();
}

} // namespace hipshot::driver
