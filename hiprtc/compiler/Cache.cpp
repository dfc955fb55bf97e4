// An entry is named for all that is known before the compile: the request, the
// environment and the tools. It lists the headers that the compile then read.
#include "compiler/Cache.h"

#include "support/Failure.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <sys/stat.h>

using namespace llvm;
using namespace hipshot::driver;

namespace hipshot::rtc {
namespace {

/// LLVM prunes only the files that begin so. The number is the format's
/// version.
constexpr StringLiteral EntryPrefix = "llvmcache-hiprtc1-";
constexpr uint64_t DefaultMebibytes = 256;
/// Bounds the time that pruning takes.
constexpr uint64_t MostEntries = 8192;

/// Stored after its own hash.
struct Record {
  Flags Headers;
  uint64_t Fingerprint = 0;
  std::string Log;
  Reply Result;

  friend void transfer(auto &Archive, Record &Stored) {
    Archive(Stored.Headers, Stored.Fingerprint, Stored.Log, Stored.Result);
  }
};

StringRef variable(const char *Name) { return std::getenv(Name); }

uint64_t chosenCapacity() {
  StringRef Text = variable("HIPSHOT_RTC_CACHE_SIZE");
  uint32_t Mebibytes = DefaultMebibytes;
  if (!Text.empty() && Text.getAsInteger(10, Mebibytes))
    failAt("hiprtc", "HIPSHOT_RTC_CACHE_SIZE is '" + Text +
                         "'; give a whole number of MiB, or 0 for no cache");
  return uint64_t{Mebibytes} << 20;
}

std::string chosenFolder() {
  if (StringRef Chosen = variable("HIPSHOT_RTC_CACHE_DIR"); !Chosen.empty())
    return Chosen.str();
  if (StringRef Caches = variable("XDG_CACHE_HOME"); !Caches.empty())
    return Caches.str() + "/hipshot/rtc";
  StringRef Home = variable("HOME");
  return Home.empty() ? "" : Home.str() + "/.cache/hipshot/rtc";
}

bool readsClock(StringRef Text) {
  return Text.contains("__DATE__") || Text.contains("__TIME__") ||
         Text.contains("__TIMESTAMP__");
}

/// Adds the size and age of the file that Word names, as itself or after a `=`
/// or `@`. That covers every tool, plugin and library of a command.
void addNamedFile(ArchiveWriter &Key, StringRef Word) {
  for (StringRef Path : {Word, Word.split('=').second, Word.split('@').second})
    if (sys::fs::file_status File; !Path.empty() && !isScratch(Path) &&
                                   !sys::fs::status(Path, File) &&
                                   sys::fs::is_regular_file(File))
      Key(Path.str(), File.getSize(),
          File.getLastModificationTime().time_since_epoch().count());
}

/// Key gets what tells one run of the tools from another.
void describeTools(ArchiveWriter &Key, ArrayRef<Task> Tasks) {
  addNamedFile(Key, sys::fs::getMainExecutable(nullptr, nullptr));
  for (const Task &Steps : Tasks)
    for (const Command &Tool : Steps)
      for (StringRef Word : Tool) {
        addNamedFile(Key, Word);
        // The others hold a name that is new in each run.
        if (!Word.contains(scratchDirectory()) && !Word.starts_with("-cuid="))
          Key(Word.str());
      }
  for (const char *Name :
       {"CPATH", "CPLUS_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS"})
    Key(variable(Name).str());
  // Headers that are installed later win over the stand-ins, or over older
  // ones.
  for (const char *Folder : {"/usr/include", "/usr/include/c++"})
    if (sys::fs::file_status Status; !sys::fs::status(Folder, Status))
      Key(Status.getLastModificationTime().time_since_epoch().count());
}

Flags searchFoldersOf(const Command &Clang) {
  Flags Folders;
  for (auto [Word, Next] : zip(Clang, drop_begin(Clang)))
    for (StringRef Option : {"-I", "-isystem", "-iquote", "-idirafter"})
      if (StringRef Rest = Word; Rest.consume_front(Option))
        Folders.push_back(Rest.empty() ? Next : Rest.str());
  std::erase_if(Folders, isScratch);
  return Folders;
}

/// Whether File may have changed after a tool that began at Start read it.
bool isRecent(StringRef File, sys::TimePoint<> Start) {
  sys::fs::file_status Status;
  return sys::fs::status(File, Status) ||
         (Status.getLastModificationTime() >= Start &&
          Status.getLastModificationTime() <= std::chrono::system_clock::now());
}

} // namespace

CacheEntry::CacheEntry(const Request &Asked, ArrayRef<Task> Tasks)
    : Capacity(chosenCapacity()),
      SearchFolders(searchFoldersOf(Tasks.front().front())) {
  ArchiveWriter Key;
  Key(ProtocolVersion, Asked);
  describeTools(Key, Tasks);
  std::string Folder = chosenFolder();
  if (Capacity != 0 && !Folder.empty() && !readsClock(Key.Bytes))
    Path = Folder + "/" + EntryPrefix.str() +
           toHex(BLAKE3::hash<20>(arrayRefFromStringRef(Key.Bytes)));
}

/// Hashes the headers, and which of the user's folders hold a file that could
/// be found in place of one.
std::optional<uint64_t> CacheEntry::fingerprint(const Flags &Headers) const {
  ArchiveWriter All;
  for (StringRef Header : Headers) {
    auto File = MemoryBuffer::getFile(Header);
    if (!File || readsClock((*File)->getBuffer()))
      return std::nullopt;
    All(xxh3_64bits((*File)->getBuffer()));
    for (const std::string &Folder : SearchFolders)
      for (StringRef Name = Header; !Name.empty();
           Name = Name.split('/').second)
        All(sys::fs::exists(Folder + "/" + Name));
  }
  return xxh3_64bits(All.Bytes);
}

std::optional<Reply> CacheEntry::load(std::string &Log) const {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return std::nullopt;
  uint64_t Hash = 0;
  ArchiveReader((*File)->getBuffer()).operator()(Hash);
  StringRef Bytes = (*File)->getBuffer().substr(sizeof Hash);
  std::optional<Record> Stored =
      xxh3_64bits(Bytes) == Hash ? decode<Record>(Bytes) : std::nullopt;
  if (!Stored || fingerprint(Stored->Headers) != Stored->Fingerprint)
    return std::nullopt;
  // Pruning goes by the time of access, which many mounts do not keep.
  utimensat(AT_FDCWD, Path.c_str(), nullptr, 0);
  Log = std::move(Stored->Log);
  return std::move(Stored->Result);
}

void CacheEntry::store(const Reply &Result, StringRef Log,
                       const Flags &Headers) const {
  if (!isEnabled())
    return;
  std::optional<uint64_t> Fingerprint = fingerprint(Headers);
  if (!Fingerprint ||
      any_of(Headers, [&](StringRef File) { return isRecent(File, Start); }))
    return;
  std::string Bytes = encode(Record{Headers, *Fingerprint, Log.str(), Result});
  ArchiveWriter Hash;
  Hash(xxh3_64bits(Bytes));

  StringRef Folder = sys::path::parent_path(Path);
  if (sys::fs::create_directories(Folder, /*IgnoreExisting=*/true,
                                  sys::fs::owner_all))
    return;
  // The draft has the entry's prefix, so one that a crash leaves is pruned too.
  SmallString<128> Draft;
  sys::fs::createUniquePath(EntryPrefix + "draft-%%%%%%%%%%%%", Draft,
                            /*MakeAbsolute=*/false);
  std::string DraftPath = (Folder + "/" + Draft).str();
  if (writeInPlace(DraftPath, Hash.Bytes + Bytes) ||
      sys::fs::rename(DraftPath, Path))
    std::ignore = sys::fs::remove(DraftPath);

  CachePruningPolicy Policy;
  Policy.Interval = Policy.Expiration = std::chrono::seconds(0);
  Policy.MaxSizeBytes = Capacity;
  Policy.MaxSizeFiles = MostEntries;
  pruneCache(Folder, Policy);
}

} // namespace hipshot::rtc
