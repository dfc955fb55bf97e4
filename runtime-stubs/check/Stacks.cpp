#include "check/Stacks.h"

#include "support/SourceLines.h"

#include <algorithm>
#include <cstdio>
#include <dlfcn.h>
#include <execinfo.h>
#include <filesystem>
#include <functional>
#include <link.h>
#include <map>
#include <mutex>
#include <sstream>

namespace hipshot::checker {
namespace {

struct HostFrame {
  std::string Function;
  /// FILE:LINE, or else BINARY+OFFSET.
  std::string Place;
  bool HasLine = false;
};

/// A call and those that it was inlined into.
using HostFrames = std::vector<HostFrame>;

HostFrames lookUp(void *Return) {
  Dl_info Symbol;
  link_map *Object = nullptr;
  if (!dladdr1(Return, &Symbol, reinterpret_cast<void **>(&Object),
               RTLD_DL_LINKMAP))
    return {};
  if (std::string_view(Object->l_name).find("/libhipshot.so") !=
      std::string_view::npos)
    return {{"hipshot", {}}};
  std::error_code Ignored;
  const std::string Binary =
      *Object->l_name
          ? Object->l_name
          : std::filesystem::read_symlink("/proc/self/exe", Ignored).string();
  char Offset[24];
  std::snprintf(Offset, sizeof Offset, "%#lx",
                reinterpret_cast<uintptr_t>(Return) - 1 - Object->l_addr);

  HostFrames Frames;
  const char *Command[] = {"addr2line", "-Cfie", Binary.c_str(), Offset,
                           nullptr};
  std::istringstream Lines(readOutputOf(Command));
  for (HostFrame Next;
       getline(Lines, Next.Function) && getline(Lines, Next.Place);) {
    Next.Place = Next.Place.substr(0, Next.Place.find(" (discriminator"));
    Next.HasLine = !Next.Place.ends_with('?') && !Next.Place.ends_with(":0");
    if (!Next.HasLine)
      Next.Place = Binary + "+" + Offset;
    Frames.push_back(Next);
  }
  return Frames.empty() ? HostFrames{{"??", Binary + "+" + Offset}} : Frames;
}

HostFrames framesAt(void *Return) {
  static std::mutex Mutex;
  static auto &Known = *new std::map<void *, HostFrames>;
  std::lock_guard Lock(Mutex);
  auto [Entry, IsNew] = Known.try_emplace(Return);
  if (IsNew)
    Entry->second = lookUp(Return);
  return Entry->second;
}

} // namespace

CallStack captureStack() {
  constexpr int MostCalls = 32;
  void *Calls[MostCalls];
  CallStack Stack(Calls, Calls + backtrace(Calls, MostCalls));
  return Stack;
}

std::vector<std::string> describeStack(const CallStack &Calls,
                                       const SiteTable &Table) {
  HostFrames Frames;
  for (void *Return : Calls) {
    for (HostFrame &Each : framesAt(Return))
      if (Each.Function.starts_with("hipshot"))
        Frames.clear();
      else
        Frames.push_back(std::move(Each));
    if (!Frames.empty() && Frames.back().Function == "main")
      break;
  }
  auto IsOwn = [&](const HostFrame &Each) {
    return Each.HasLine &&
           !Table.isSystemHeader(
               std::filesystem::path(Each.Place).lexically_normal().string());
  };
  if (std::ranges::any_of(Frames, IsOwn))
    std::erase_if(Frames, std::not_fn(IsOwn));

  constexpr size_t MostShown = 6;
  Frames.resize(std::min(Frames.size(), MostShown));
  std::error_code Ignored;
  const std::string Here = std::filesystem::current_path(Ignored) / "";
  std::vector<std::string> Lines;
  for (const auto &[Function, Place, HasLine] : Frames)
    Lines.push_back(Place.substr(Place.starts_with(Here) ? Here.size() : 0) +
                    (Function == "??" ? "" : " in " + Function));
  return Lines;
}

} // namespace hipshot::checker
