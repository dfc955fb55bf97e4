#include "backends/opencl/pocl/Installation.h"

#include <cstdlib>
#include <dlfcn.h>
#include <link.h>
#include <span>
#include <unistd.h>
#include <vector>

namespace hipshot::opencl::pocl {

/// Where a Hipshot prefix's lib folder may be: around this code, or, for a
/// program that links it statically, on that program's run path.
static std::vector<std::string> findLibraryFolders() {
  std::vector<std::string> Folders;
  Dl_info Self;
  void *Object = nullptr;
  if (!dladdr1(reinterpret_cast<void *>(&findRoot), &Self, &Object,
               RTLD_DL_LINKMAP))
    return Folders;
  std::string Path = static_cast<link_map *>(Object)->l_name;
  if (size_t Slash = Path.rfind('/'); Slash != std::string::npos)
    Folders.push_back(Path.substr(0, Slash));

  Dl_serinfo Size;
  if (dlinfo(Object, RTLD_DI_SERINFOSIZE, &Size) != 0)
    return Folders;
  std::vector<Dl_serinfo> Search(Size.dls_size / sizeof Size + 1, Size);
  if (dlinfo(Object, RTLD_DI_SERINFO, Search.data()) == 0)
    for (const Dl_serpath &Entry :
         std::span(&Search[0].dls_serpath[0], Size.dls_cnt))
      Folders.emplace_back(Entry.dls_name);
  return Folders;
}

std::string libraryIn(const std::string &Root) {
  return Root + "/lib/libpocl.so.2";
}

std::string findRoot() {
  if (const char *Chosen = std::getenv("HIPSHOT_CPU_DEVICE_ROOT"))
    return Chosen;
  std::vector<std::string> Roots = findLibraryFolders();
  for (std::string &Folder : Roots)
    Folder += "/hipshot/cpu-device";
  Roots.emplace_back(HIPSHOT_CPU_DEVICE_ROOT);
  for (const std::string &Root : Roots)
    if (!Root.empty() && access(libraryIn(Root).c_str(), R_OK) == 0)
      return Root;
  return {};
}

} // namespace hipshot::opencl::pocl
