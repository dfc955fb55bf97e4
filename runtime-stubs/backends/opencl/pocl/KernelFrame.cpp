#include "backends/opencl/pocl/KernelFrame.h"

#include <cstring>
#include <utility>

#include <dlfcn.h>
#include <link.h>
#include <unwind.h>

namespace hipshot::opencl::pocl {

/// The names that a library exports and imports, each ending in a zero.
static std::string_view namesIn(const link_map &Library) {
  uintptr_t Start = 0, Size = 0;
  for (const auto *Entry = Library.l_ld; Entry && Entry->d_tag; ++Entry)
    if (Entry->d_tag == DT_STRTAB)
      Start = Entry->d_un.d_ptr;
    else if (Entry->d_tag == DT_STRSZ)
      Size = Entry->d_un.d_val;
  // The loader relocates the entry only if it is writable.
  if (Start < Library.l_addr)
    Start += Library.l_addr;
  return {reinterpret_cast<const char *>(Start), Size};
}

static std::optional<KernelFrame> frameAt(uintptr_t Instruction) {
  constexpr std::string_view Suffix = "_workgroup";
  Dl_info Found;
  link_map *Library = nullptr;
  if (!dladdr1(reinterpret_cast<void *>(Instruction), &Found,
               reinterpret_cast<void **>(&Library), RTLD_DL_LINKMAP))
    return std::nullopt;
  const std::string_view Names = namesIn(*Library);
  for (size_t At = 0; (At = Names.find(WrapperPrefix, At)) != Names.npos;) {
    std::string_view Name = &Names[At += WrapperPrefix.size()];
    if (Name.ends_with(Suffix))
      return KernelFrame{std::string(Name, 0, Name.size() - Suffix.size()),
                         Found.dli_fname, Instruction - Library->l_addr};
  }
  return std::nullopt;
}

static bool isInScheduler(uintptr_t Instruction) {
  Dl_info Found;
  return dladdr(reinterpret_cast<void *>(Instruction), &Found) &&
         std::strstr(Found.dli_fname, "libpocl-devices-");
}

std::optional<KernelFrame> findKernelFrame() {
  struct Search {
    std::optional<KernelFrame> Found;
    bool CalleeWasInterrupted = false;
  } State;
  // This stops short of the kernel's own frame, which may be damaged.
  _Unwind_Backtrace(
      [](_Unwind_Context *Each, void *Data) {
        auto &[Found, CalleeWasInterrupted] = *static_cast<Search *>(Data);
        int IsInterrupted = 0;
        const uintptr_t Next = _Unwind_GetIPInfo(Each, &IsInterrupted);
        Found = frameAt(IsInterrupted ? Next : Next - 1);
        if (std::exchange(CalleeWasInterrupted, IsInterrupted) &&
            isInScheduler(Next))
          Found.emplace();
        return Found ? _URC_NORMAL_STOP : _URC_NO_REASON;
      },
      &State);
  return State.Found;
}

} // namespace hipshot::opencl::pocl
