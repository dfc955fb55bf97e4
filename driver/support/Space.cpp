#include "support/Space.h"

#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <cstring>

using namespace llvm;

namespace hipshot::driver {

std::string cannotWrite(StringRef Path, std::error_code Code) {
  bool Temporary = isScratch(Path);
  std::string Message =
      Temporary ? "cannot write temporary files in '" +
                      sys::path::parent_path(scratchDirectory()).str()
                : "cannot write '" + Path.str();
  Message += "': " + Code.message();
  if (Code.value() == EFBIG)
    return Message + "; raise the limit that ulimit -f shows";
  return Temporary ? Message + "; make room there, or set TMPDIR" : Message;
}

std::optional<size_t> findOutput(const Command &Tool) {
  for (size_t Index = Tool.size() - 1; Index > 1; --Index)
    if (Tool[Index - 1] == "-o")
      return Index;
  return std::nullopt;
}

bool ignoresFailedWrites(const Command &Tool) {
  return is_contained({"ptxas", "spirv-dis"}, sys::path::filename(Tool[0])) &&
         findOutput(Tool);
}

/// The error that a tool's messages end a line with. Excerpts of the source are
/// indented, and count for nothing.
static std::optional<int> findErrorNumber(StringRef Messages) {
  for (StringRef Line : split(Messages, '\n')) {
    if (Line.starts_with(" "))
      continue;
    if (Line.contains(strsignal(SIGXFSZ)))
      return EFBIG;
    // That is how lld, which writes through a mapping, meets a full disk.
    if (Line.ends_with(strsignal(SIGBUS)))
      return ENOSPC;
    for (int Number : {ENOSPC, EDQUOT, EFBIG})
      if (Line.rtrim("'").ends_with(std::strerror(Number)))
        return Number;
  }
  return std::nullopt;
}

/// lld renames OUTPUT.tmp1234567 to OUTPUT once it is whole.
static void removeLinkerDrafts(StringRef Output) {
  std::string Prefix = (sys::path::filename(Output) + ".tmp").str();
  StringRef Folder = sys::path::parent_path(Output);
  std::error_code Code;
  for (sys::fs::directory_iterator Entry(Folder.empty() ? "." : Folder, Code),
       End;
       Entry != End && !Code; Entry.increment(Code))
    if (StringRef Name = sys::path::filename(Entry->path());
        Name.consume_front(Prefix) && Name.size() == 7 &&
        all_of(Name, isHexDigit))
      claimOutput(Entry->path());
}

std::optional<std::string> findLackOfSpace(const Command &Tool,
                                           StringRef Messages) {
  std::optional<int> Number = findErrorNumber(Messages);
  if (!Number)
    return std::nullopt;
  std::optional<size_t> Output = findOutput(Tool);
  if (Output)
    removeLinkerDrafts(Tool[*Output]);
  return cannotWrite(Output ? Tool[*Output] : scratchDirectory(),
                     {*Number, std::generic_category()});
}

} // namespace hipshot::driver
