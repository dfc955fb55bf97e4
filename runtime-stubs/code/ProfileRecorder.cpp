#include "code/ProfileRecorder.h"

#include "code/Footprint.h"
#include "code/LaunchGuard.h"
#include "code/ProfileFile.h"
#include "support/Environment.h"
#include "support/Lifetime.h"

#include <algorithm>
#include <filesystem>

namespace hipshot {

static LaunchPattern patternOf(const KernelFacts &Facts,
                               const LaunchShape &Shape,
                               const void *Arguments) {
  LaunchPattern First;
  First.Grid = toExtents(Shape.Grid);
  First.Block = toExtents(Shape.Block);
  First.Bytes.assign(static_cast<const char *>(Arguments), Facts.BlockSize);
  First.Known.assign(Facts.BlockSize, char(0xff));
  // An address would only make the same run write another file.
  for (const PointerFacts &Pointer : Facts.Pointers) {
    if (uintptr_t Address = readPointer(Arguments, Pointer.Offset)) {
      ArgumentBits Low = alignedPointerBits(Pointer.Offset);
      Low.Value = Address & Low.Mask;
      First.set(Low);
    }
  }
  return First;
}

void KernelRecorder::note(const KernelFacts &Facts, const LaunchShape &Shape,
                          const void *Arguments, bool TablesRefused) {
  std::lock_guard Lock(Mutex);
  Seen.TablesRefused |= TablesRefused;
  const Extents Grid = toExtents(Shape.Grid), Block = toExtents(Shape.Block);
  auto Known = std::ranges::find_if(Seen.Launches, [&](const auto &Each) {
    return Each.allowsShape(Grid, Block);
  });
  if (Known == Seen.Launches.end())
    Seen.add(patternOf(Facts, Shape, Arguments));
  else if (Known->Bytes.size() == Facts.BlockSize)
    Known->intersect(Grid, Block, Arguments);
}

KernelProfile KernelRecorder::result() {
  std::lock_guard Lock(Mutex);
  return Seen;
}

namespace {

struct ProfiledRun {
  /// Null unless the run is profiled.
  static ProfiledRun *get();
  static void save();

  std::filesystem::path Path;
  std::mutex Mutex;
  std::map<ProfileKey, KernelRecorder> Kernels;
};

} // namespace

ProfiledRun *ProfiledRun::get() {
  static ProfiledRun *const Instance = []() -> ProfiledRun * {
    std::string_view Path = environment("HIPSHOT_PROFILE");
    if (Path.empty())
      return nullptr;
    auto *Run = new ProfiledRun;
    // The program may change its directory.
    std::error_code Lost;
    Run->Path = std::filesystem::current_path(Lost) / Path;
    // Kernels register early, so this follows the program's own destructors.
    std::atexit(save);
    return Run;
  }();
  return Instance;
}

void ProfiledRun::save() {
  if (isCutOffAtExit())
    return;
  ProfiledRun &Run = *get();
  Profile Found;
  {
    std::lock_guard Lock(Run.Mutex);
    for (auto &[Key, Recorder] : Run.Kernels)
      Found.emplace(Key, Recorder.result());
  }
  addToProfileFile(Run.Path, std::move(Found)).print();
}

KernelRecorder *findRecorder(std::string_view Symbol, uint64_t LayoutHash) {
  ProfiledRun *Run = ProfiledRun::get();
  if (!Run)
    return nullptr;
  std::lock_guard Lock(Run->Mutex);
  return &Run->Kernels[{Symbol, LayoutHash}];
}

} // namespace hipshot
