#include "backends/opencl/pocl/Relocation.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <dlfcn.h>
#include <link.h>
#include <span>
#include <sys/mman.h>
#include <system_error>
#include <unistd.h>
#include <vector>

namespace hipshot::opencl::pocl {

static constexpr const char *DataFolder = "/share/pocl";

static std::vector<std::span<char>> findConstants(void *Library) {
  struct Search {
    link_map *Object = nullptr;
    std::vector<std::span<char>> Segments;
  } Wanted;
  dlinfo(Library, RTLD_DI_LINKMAP, &Wanted.Object);
  auto Visit = [](dl_phdr_info *Info, size_t, void *Data) {
    auto &[Object, Segments] = *static_cast<Search *>(Data);
    if (Info->dlpi_addr != Object->l_addr)
      return 0;
    for (const auto &Part : std::span(Info->dlpi_phdr, Info->dlpi_phnum))
      if (Part.p_type == PT_LOAD && Part.p_flags == PF_R)
        Segments.emplace_back(
            reinterpret_cast<char *>(Info->dlpi_addr + Part.p_vaddr),
            Part.p_memsz);
    return 1;
  };
  dl_iterate_phdr(Visit, &Wanted);
  return Wanted.Segments;
}

/// The absolute path that ends in Suffix, with the zeros after it, or nothing.
static std::span<char> findPath(void *Library, const std::string &Suffix) {
  for (std::span<char> Constants : findConstants(Library)) {
    std::string_view Text(Constants.data(), Constants.size());
    size_t Found = Text.find(Suffix + std::string(2, '\0'));
    if (Found == std::string_view::npos)
      continue;
    size_t Begin = Text.rfind('\0', Found) + 1;
    size_t End = Text.find_first_not_of('\0', Found + Suffix.size());
    if (Text[Begin] == '/' && End != std::string_view::npos)
      return Constants.subspan(Begin, End - Begin);
  }
  return {};
}

/// Returns why it could not, or nothing.
static std::string overwrite(std::span<char> Room, std::string Path) {
  if (Path == Room.data())
    return {};
  if (Path.size() >= Room.size())
    return "that path is too long";
  Path.resize(Room.size());
  size_t Offset = reinterpret_cast<uintptr_t>(Room.data()) % getpagesize();
  char *Page = Room.data() - Offset;
  if (mprotect(Page, Offset + Room.size(), PROT_READ | PROT_WRITE) != 0)
    return "its constants cannot be written: " +
           std::generic_category().message(errno);
  std::ranges::copy(Path, Room.begin());
  mprotect(Page, Offset + Room.size(), PROT_READ);
  return {};
}

/// Returns false, after a warning, if PoCL will not find what is at Suffix.
static bool relocatePath(void *Library, Release Loaded, const std::string &Root,
                         const std::string &Suffix) {
  std::span<char> Room = findPath(Library, Suffix);
  if (Room.empty())
    return true;
  std::string Original = Room.data();
  Original.resize(Original.size() - Suffix.size());
  std::string Obstacle =
      Loaded.Pocl == Tested.Pocl
          ? overwrite(Room, Root + Suffix)
          : "Hipshot can move only PoCL " + Tested.Pocl.text();
  // No harm is done while the original files are still there.
  if (Obstacle.empty() || access((Original + DataFolder).c_str(), R_OK) == 0)
    return true;
  warn("PoCL " + Loaded.Pocl.text() + " looks for its files in " + Original +
       ", and cannot be pointed to " + Root + " (" + Obstacle +
       "); install it there with conda");
  return false;
}

void relocate(void *Library, Release Loaded, const std::string &Root) {
  // PoCL looks for its linker beside the Clang that it names.
  const std::string Suffixes[] = {
      DataFolder, "/bin/llvm-spirv-" + std::to_string(Loaded.Llvm.Major),
      "/bin/clang"};
  for (const std::string &Suffix : Suffixes)
    if (!relocatePath(Library, Loaded, Root, Suffix))
      return;
}

} // namespace hipshot::opencl::pocl
