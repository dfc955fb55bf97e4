#include "code/ProfileFile.h"

#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hipshot {

namespace {

/// Creates the file if need be, and keeps other processes from replacing it.
class FileLock {
public:
  explicit FileLock(const std::string &Path) {
    // Whoever held the lock may have put another file in this one's place.
    for (struct stat Named = {};;) {
      Descriptor =
          open(Path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
      if (Descriptor < 0)
        return;
      // A file system without locks may lose one of two runs that end together.
      while (flock(Descriptor, LOCK_EX) != 0 && errno == EINTR)
        continue;
      if (fstat(Descriptor, &Held) != 0 || stat(Path.c_str(), &Named) != 0 ||
          Held.st_ino == Named.st_ino)
        return;
      close(Descriptor);
    }
  }
  FileLock(const FileLock &) = delete;
  ~FileLock() {
    if (isOpen())
      close(Descriptor);
  }

  bool isOpen() const { return Descriptor >= 0; }
  mode_t mode() const { return Held.st_mode; }

private:
  int Descriptor = -1;
  struct stat Held = {};
};

} // namespace

static std::error_code lastError() { return {errno, std::generic_category()}; }

static std::error_code replaceFile(const std::string &Path, mode_t Mode,
                                   const std::string &Text) {
  namespace fs = std::filesystem;
  std::error_code Failure;
  const fs::path Real = fs::canonical(Path, Failure);
  if (Failure)
    return Failure;
  const std::string Draft = Real.string() + ".new" + std::to_string(getpid());
  std::ofstream Out(Draft, std::ios::binary);
  Out << Text;
  Out.close();
  if (Out && chmod(Draft.c_str(), Mode & ACCESSPERMS) == 0 &&
      rename(Draft.c_str(), Real.c_str()) == 0)
    return {};
  Failure = lastError();
  unlink(Draft.c_str());
  return Failure;
}

Status addToProfileFile(const std::string &Path, Profile Kernels) {
  auto Refuse = [&](const std::string &Cause) {
    return Status(Error::InvalidValue,
                  "cannot write the profile '" + Path + "': " + Cause +
                      "; set HIPSHOT_PROFILE to another file");
  };
  FileLock Lock(Path);
  if (!Lock.isOpen())
    return Refuse(lastError().message());
  if (!S_ISREG(Lock.mode()))
    return Refuse("it is no regular file");

  std::ostringstream Contents;
  Contents << std::ifstream(Path, std::ios::binary).rdbuf();
  const std::string Old = std::move(Contents).str();
  ProfileFault Fault =
      Old.empty() ? ProfileFault::None : parseProfile(Old, Kernels);
  if (Fault == ProfileFault::Foreign || Fault == ProfileFault::TooNew)
    return Refuse(std::string("it ") + describe(Fault));

  const std::string New = printProfile(Kernels);
  if (New == Old)
    return {};
  if (std::error_code Failure = replaceFile(Path, Lock.mode(), New))
    return Refuse(Failure.message());
  if (Fault == ProfileFault::Damaged)
    return {Error::InvalidValue, "the profile '" + Path +
                                     "' was damaged, and now holds only this "
                                     "run; repeat the others"};
  return {};
}

} // namespace hipshot
