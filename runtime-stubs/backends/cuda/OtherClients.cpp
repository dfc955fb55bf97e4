// Code that uses the driver has to name its library, as a dependency or for
// dlopen. Looking for that name also finds a statically linked CUDA runtime.
// A trusted library does nothing until it is called, so its callers are looked
// for in its place, by its name.
#include "backends/cuda/Driver.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <map>
#include <span>
#include <utility>

#include <link.h>

namespace hipshot::cuda {

/// NVIDIA's libraries load its compilers, which queue no work.
static bool isDriverOrCompiler(std::string_view File) {
  return File.starts_with("libcuda.") || File.starts_with("libnvidia-") ||
         File.starts_with("libnvJitLink.") || File.starts_with("libnvrtc");
}

static bool holdsText(const dl_phdr_info &Object, std::string_view Text) {
  // Not memmem: in a program built with AddressSanitizer, that would report the
  // gaps between the constants.
  std::boyer_moore_horspool_searcher Find(Text.begin(), Text.end());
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
  static Search &get() {
    static Search &Instance = *new Search;
    return Instance;
  }

  bool isClient(const dl_phdr_info &Object) {
    std::string_view File = Object.dlpi_name;
    File.remove_prefix(File.rfind('/') + 1);
    if (isDriverOrCompiler(File) ||
        std::any_of(Names.begin() + 1, Names.end(),
                    [&](auto &Prefix) { return File.starts_with(Prefix); }))
      return false;
    const size_t First = std::exchange(
        Searched[{Object.dlpi_addr, Object.dlpi_name}], Names.size());
    return std::any_of(Names.begin() + First, Names.end(),
                       [&](auto &Name) { return holdsText(Object, Name); });
  }

  static int visit(dl_phdr_info *Object, size_t, void *Data) {
    auto &Self = *static_cast<Search *>(Data);
    bool IsProgram = Self.Program == Object->dlpi_phdr || !Self.Program;
    if (IsProgram) {
      Self.Program = Object->dlpi_phdr;
      if (std::exchange(Self.Loads, Object->dlpi_adds) == Object->dlpi_adds)
        return 1;
    }
    if (Self.isClient(*Object))
      Self.Found = true;
    return Self.Found;
  }

  static int addName(dl_phdr_info *, size_t, void *Name) {
    Search &Self = get();
    const auto &Prefix = *static_cast<std::string_view *>(Name);
    if (std::ranges::find(Self.Names, Prefix) == Self.Names.end()) {
      Self.Names.emplace_back(Prefix);
      Self.Loads = 0;
    }
    return 1;
  }

  /// The driver's without its version, then those of the trusted libraries.
  std::vector<std::string> Names = {
      {LibraryName, std::strlen(LibraryName) - std::strlen(".1")}};
  /// How many of them each object has been searched for.
  std::map<std::pair<uintptr_t, std::string>, size_t> Searched;
  const void *Program = nullptr;
  unsigned long long Loads = 0;
  std::atomic<bool> Found = false;
};

} // namespace

bool hasOtherClients() {
  Search &Clients = Search::get();
  if (!Clients.Found)
    dl_iterate_phdr(Search::visit, &Clients);
  return Clients.Found;
}

void trustLibrary(std::string_view Prefix) {
  // A copy that is here already was loaded by someone else.
  if (!hasOtherClients())
    dl_iterate_phdr(Search::addName, &Prefix);
}

} // namespace hipshot::cuda
