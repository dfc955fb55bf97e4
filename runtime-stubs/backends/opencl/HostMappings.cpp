#include "backends/opencl/HostMappings.h"

#include <system_error>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hipshot::opencl {

static constexpr int Unbacked = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
/// Keep another process from cutting the memory short, and tell it from a file.
static constexpr int FixedSize = F_SEAL_SHRINK | F_SEAL_GROW;

static Status checkSystem(bool Succeeded, const char *Action) {
  if (Succeeded)
    return {};
  return {Error::OutOfMemory, std::string("cannot ") + Action + ": " +
                                  std::generic_category().message(errno) +
                                  "; check the limits of ulimit -v, -n and -f"};
}

Status HostMappings::granularity(size_t &Bytes) {
  Bytes = getpagesize();
  return {};
}

Status HostMappings::reserve(size_t Size, size_t Alignment, void *Wanted,
                             void *&Base) {
  const size_t Page = getpagesize();
  Alignment = std::max(Alignment, Page);
  if (Wanted && reinterpret_cast<uintptr_t>(Wanted) % Alignment == 0) {
    Base = mmap(Wanted, Size, PROT_NONE, Unbacked | MAP_FIXED_NOREPLACE, -1, 0);
    if (Base != MAP_FAILED)
      return {};
  }
  const size_t Slack = Alignment - Page;
  if (Size > SIZE_MAX - Slack)
    return Error::OutOfMemory;
  auto *Wide = static_cast<char *>(
      mmap(nullptr, Size + Slack, PROT_NONE, Unbacked, -1, 0));
  HIPSHOT_TRY(checkSystem(Wide != MAP_FAILED, "reserve addresses"));
  const size_t Before = -reinterpret_cast<uintptr_t>(Wide) % Alignment;
  if (Before != 0)
    munmap(Wide, Before);
  if (Before != Slack)
    munmap(Wide + Before + Size, Slack - Before);
  Base = Wide + Before;
  return {};
}

Status HostMappings::unreserve(void *Base, size_t Size) {
  return checkSystem(munmap(Base, Size) == 0, "free addresses");
}

Status HostMappings::create(size_t Size, bool, PhysicalHandle &Made) {
  const int File = memfd_create("hipshot", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  Status Created = checkSystem(File >= 0 && ftruncate(File, off_t(Size)) == 0 &&
                                   fcntl(File, F_ADD_SEALS, FixedSize) == 0,
                               "create memory");
  if (!Created.ok() && File >= 0)
    close(File);
  Made = File;
  return Created;
}

Status HostMappings::release(PhysicalHandle Memory) {
  close(int(Memory));
  return {};
}

Status HostMappings::exportFile(PhysicalHandle Memory, int &File) {
  File = dup(int(Memory));
  return checkSystem(File >= 0, "export memory");
}

Status HostMappings::importFile(int File, PhysicalHandle &Made) {
  if (fcntl(File, F_GET_SEALS) != FixedSize)
    return {Error::InvalidValue,
            "a file descriptor names no memory of this device; take it from "
            "hipMemExportToShareableHandle"};
  const int Own = fcntl(File, F_DUPFD_CLOEXEC, 0);
  Made = Own;
  return checkSystem(Own >= 0, "import memory");
}

Status HostMappings::map(void *Base, size_t Size, PhysicalHandle Memory) {
  if (struct stat About{};
      fstat(int(Memory), &About) != 0 || Size > size_t(About.st_size))
    return {Error::InvalidValue,
            "a mapping is larger than its memory; check its size"};
  return checkSystem(mmap(Base, Size, PROT_NONE, MAP_SHARED | MAP_FIXED,
                          int(Memory), 0) != MAP_FAILED,
                     "map memory");
}

Status HostMappings::unmap(void *Base, size_t Size) {
  return checkSystem(mmap(Base, Size, PROT_NONE, Unbacked | MAP_FIXED, -1, 0) !=
                         MAP_FAILED,
                     "unmap memory");
}

Status HostMappings::protect(void *Base, size_t Size, Protection Access) {
  static_assert(int(Protection::Read) == PROT_READ &&
                int(Protection::ReadWrite) == (PROT_READ | PROT_WRITE));
  return checkSystem(mprotect(Base, Size, int(Access)) == 0, "set access");
}

} // namespace hipshot::opencl
