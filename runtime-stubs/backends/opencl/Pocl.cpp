#include "backends/opencl/Pocl.h"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <span>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

namespace hipshot::opencl {

/// Where a Hipshot prefix's lib folder may be: around this code, or, for a
/// program that links it statically, on that program's run path.
static std::vector<std::string> findLibraryFolders() {
  std::vector<std::string> Folders;
  Dl_info Self;
  void *Object = nullptr;
  if (!dladdr1(reinterpret_cast<void *>(&findPoclRoot), &Self, &Object,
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

std::string poclLibrary(const std::string &Root) {
  return Root + "/lib/libpocl.so.2";
}

std::string findPoclRoot() {
  if (const char *Chosen = std::getenv("HIPSHOT_CPU_DEVICE_ROOT"))
    return Chosen;
  std::vector<std::string> Roots = findLibraryFolders();
  for (std::string &Folder : Roots)
    Folder += "/hipshot/cpu-device";
  Roots.emplace_back(HIPSHOT_CPU_DEVICE_ROOT);
  for (const std::string &Root : Roots)
    if (!Root.empty() && access(poclLibrary(Root).c_str(), R_OK) == 0)
      return Root;
  return {};
}

/// Conda builds PoCL with room for any installation folder in the paths that it
/// compiles in, and fills that folder in when installing. This does the same to
/// the loaded copy, since PoCL has no setting for its data folder.
static void replacePath(std::span<char> Constants, const std::string &Root,
                        const std::string &Suffix) {
  std::string_view Text(Constants.data(), Constants.size());
  size_t Found = Text.find(Suffix + std::string(2, '\0'));
  if (Found == std::string_view::npos)
    return;
  size_t Begin = Text.rfind('\0', Found) + 1;
  size_t End = Text.find_first_not_of('\0', Found + Suffix.size());
  std::string Path = Root + Suffix;
  if (Text[Begin] != '/' || Text.substr(Begin, Found - Begin) == Root ||
      End == std::string_view::npos || Path.size() >= End - Begin)
    return;

  Path.resize(End - Begin);
  char *Old = &Constants[Begin];
  char *Page = Old - reinterpret_cast<uintptr_t>(Old) % getpagesize();
  size_t Length = &Constants[End] - Page;
  if (mprotect(Page, Length, PROT_READ | PROT_WRITE) != 0)
    return;
  std::ranges::copy(Path, Old);
  mprotect(Page, Length, PROT_READ);
}

void relocatePocl(void *Library, const std::string &Root) {
  struct Search {
    link_map *Object;
    const std::string &Root;
  } Wanted{nullptr, Root};
  dlinfo(Library, RTLD_DI_LINKMAP, &Wanted.Object);
  auto Visit = [](dl_phdr_info *Info, size_t, void *Data) {
    auto &[Object, Root] = *static_cast<Search *>(Data);
    if (Info->dlpi_addr != Object->l_addr)
      return 0;
    for (const auto &Part : std::span(Info->dlpi_phdr, Info->dlpi_phnum))
      if (Part.p_type == PT_LOAD && Part.p_flags == PF_R)
        // PoCL looks for its linker beside the Clang that it names.
        for (const char *Suffix :
             {"/share/pocl", "/bin/llvm-spirv-19", "/bin/clang"})
          replacePath({reinterpret_cast<char *>(Info->dlpi_addr + Part.p_vaddr),
                       Part.p_memsz},
                      Root, Suffix);
    return 1;
  };
  dl_iterate_phdr(Visit, &Wanted);
}

bool isPocl(cl_device_id Device) {
  return platformName(Device) == "Portable Computing Language";
}

static void setLlvmOption(cl_device_id Device, const char *Option) {
  Dl_info Pocl;
  if (!dladdr(reinterpret_cast<void *>(api(Device).clBuildProgram), &Pocl))
    return;
  void *Library = dlopen(Pocl.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  auto *Parse = reinterpret_cast<void (*)(int, const char **, const char *)>(
      dlsym(Library, "LLVMParseCommandLineOptions"));
  const char *Words[] = {"hipshot", Option};
  if (Parse)
    Parse(std::size(Words), Words, "");
}

/// PoCL's threads are already reading the environment, so its old array stays,
/// which setenv could free. Nothing added may lie in this library, which can be
/// unloaded.
static void setUnlessSet(const std::string &Name, const char *Value) {
  if (std::getenv(Name.c_str()))
    return;
  size_t Count = 0;
  while (environ && environ[Count])
    ++Count;
  static auto &Kept = *new std::vector<std::vector<char *>>;
  std::vector<char *> &Entries = Kept.emplace_back(environ, environ + Count);
  Entries.insert(Entries.end(),
                 {strdup((Name + "=" + Value).c_str()), nullptr});
  std::atomic_ref(environ).store(Entries.data());
}

void avoidPoclFaults(cl_device_id Device) {
  // PoCL 7.1 repeats a load after a barrier instead of keeping its result,
  // although another thread may have stored there since.
  setUnlessSet("POCL_PREGION_VALUE_REMAT", "0");
  // Its default method can send all threads the same way at a branch between
  // barriers. The method is also part of the key of its cache.
  setUnlessSet("POCL_WORK_GROUP_METHOD", "cbs");
  // That method is left for kernels without barriers, to whose loops it would
  // add some.
  setUnlessSet("POCL_FORCE_PARALLEL_OUTER_LOOP", "0");
  // PoCL declares its loop over threads parallel. LLVM then records no
  // dependences, and merges accesses to neighbouring fields even across another
  // access of the same thread to those bytes.
  setLlvmOption(Device, "-enable-interleaved-mem-accesses=false");
}

} // namespace hipshot::opencl
