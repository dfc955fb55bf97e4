#include "backends/opencl/pocl/Cache.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <system_error>
#include <unistd.h>

namespace hipshot::opencl::pocl {

/// PoCL removes some of its files as it gives up, so a disk with less free than
/// this counts as full.
static constexpr rlim_t LeastFreeBytes = 32 << 20;
static constexpr fsfilcnt_t LeastFreeFiles = 16;

static std::string cacheFolder() {
  if (const char *Chosen = std::getenv("POCL_CACHE_DIR"))
    return Chosen;
  if (const char *Caches = std::getenv("XDG_CACHE_HOME"); Caches && *Caches)
    return Caches + std::string("/pocl/kcache");
  const char *Home = std::getenv("HOME");
  return (Home ? Home + std::string("/.cache") : "/tmp") + "/pocl/kcache";
}

/// Gives errno, or 0. Only a real file meets quotas and permissions too.
static int tryToWriteIn(const std::string &Folder) {
  std::string Path = Folder + "/hipshot-XXXXXX";
  int File = mkostemp(Path.data(), O_CLOEXEC);
  if (File < 0)
    return errno;
  unlink(Path.c_str());
  // A larger file than the process's limit would end it with a signal.
  rlimit Largest{};
  getrlimit(RLIMIT_FSIZE, &Largest);
  int Code =
      posix_fallocate(File, 0, std::min(LeastFreeBytes, Largest.rlim_cur));
  if (struct statvfs Disk{}; fstatvfs(File, &Disk) == 0 && Disk.f_files != 0 &&
                             Disk.f_favail < LeastFreeFiles)
    Code = ENOSPC;
  close(File);
  return Code;
}

std::optional<std::string> findCacheProblem() {
  const std::string Folder = cacheFolder();
  // PoCL may not have been able to make the folder itself.
  std::string Existing = Folder.starts_with('/') ? Folder : "./" + Folder;
  while (Existing.find('/') != std::string::npos &&
         access(Existing.c_str(), F_OK) != 0)
    Existing.resize(Existing.rfind('/'));

  const int Code = tryToWriteIn(Existing);
  if (Code == 0)
    return std::nullopt;
  const std::string Reason = std::generic_category().message(Code);
  if (Code == ENOSPC || Code == EDQUOT)
    return "kernels cannot be compiled, because the disk that holds " + Folder +
           " is full (" + Reason +
           "); free some space, or name another folder in POCL_CACHE_DIR";
  return "PoCL needs a writable cache folder, which " + Folder + " is not (" +
         Reason + "); name another in POCL_CACHE_DIR";
}

} // namespace hipshot::opencl::pocl
