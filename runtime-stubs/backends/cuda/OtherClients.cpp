// Code that uses the driver has to name its library, as a dependency or for
// dlopen. Looking for that name also finds a statically linked CUDA runtime.
#include "backends/cuda/Driver.h"

#include <cstring>
#include <functional>
#include <set>
#include <span>
#include <utility>

#include <link.h>

namespace hipshot::cuda {

static bool isPartOfDriver(std::string_view Path) {
  std::string_view File = Path.substr(Path.rfind('/') + 1);
  return File.starts_with("libcuda.") || File.starts_with("libnvidia-");
}

static bool namesDriver(const dl_phdr_info &Object) {
  // Not memmem: in a program built with AddressSanitizer, that would report the
  // gaps between the constants.
  std::string_view Name = LibraryName;
  Name.remove_suffix(std::strlen(".1"));
  std::boyer_moore_horspool_searcher Find(Name.begin(), Name.end());
  for (const auto &Segment : std::span(Object.dlpi_phdr, Object.dlpi_phnum)) {
    // Older linkers put constants in the first segment, beside the code.
    bool HoldsConstants =
        Segment.p_flags == PF_R ||
        (Segment.p_flags == (PF_R | PF_X) && !Segment.p_offset);
    const char *Begin =
        reinterpret_cast<const char *>(Object.dlpi_addr + Segment.p_vaddr);
    const char *End = Begin + Segment.p_filesz;
    if (Segment.p_type == PT_LOAD && HoldsConstants &&
        Find(Begin, End).first != End)
      return true;
  }
  return false;
}

namespace {

/// The loader's lock, which is held during each visit, guards this.
struct Search {
  static int visit(dl_phdr_info *Object, size_t, void *Data) {
    auto &Self = *static_cast<Search *>(Data);
    bool IsProgram = Self.Program == Object->dlpi_phdr || !Self.Program;
    if (IsProgram) {
      Self.Program = Object->dlpi_phdr;
      if (std::exchange(Self.Loads, Object->dlpi_adds) == Object->dlpi_adds)
        return 1;
    }
    if (Self.Seen.emplace(Object->dlpi_addr, Object->dlpi_name).second &&
        !isPartOfDriver(Object->dlpi_name) && namesDriver(*Object))
      Self.Found = true;
    return Self.Found;
  }

  const void *Program = nullptr;
  unsigned long long Loads = 0;
  std::set<std::pair<uintptr_t, std::string>> Seen;
  std::atomic<bool> Found = false;
};

} // namespace

bool hasOtherClients() {
  static Search &Clients = *new Search;
  if (!Clients.Found)
    dl_iterate_phdr(Search::visit, &Clients);
  return Clients.Found;
}

} // namespace hipshot::cuda
