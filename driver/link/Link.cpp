#include "link/Link.h"

#include "Installation.h"
#include "compile/Unit.h"
#include "link/DeviceLink.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace hipshot::driver {

/// The archive that -lName selects from the user's directories, if any.
static std::optional<std::string> findArchive(const std::string &Name,
                                              const Options &Opts) {
  std::string Archive =
      Name.starts_with(':') ? Name.substr(1) : "lib" + Name + ".a";
  for (StringRef Directory : Opts.LibraryDirectories) {
    if (sys::fs::exists(Directory + "/lib" + Name + ".so"))
      break;
    if (std::string Path = (Directory + "/" + Archive).str();
        sys::fs::exists(Path))
      return Path;
  }
  return std::nullopt;
}

static Flags ifNeeded(const Flags &Libraries) {
  return Flags{"-Wl,--push-state,--as-needed"} + Libraries +
         Flags{"-Wl,--pop-state"};
}

/// LLVM's OpenMP runtime is not on the system's library path.
static Flags openMPFlags() {
  std::string Directory = prefix() + "/lib/hipshot/openmp";
  return {"-L" + Directory, "-Xlinker", "-rpath", "-Xlinker", Directory};
}

/// Ours, whatever folders the build names. AMD's runtime has hiprtc's functions
/// too, so a program need not name the library.
static Flags hiprtcFlags(const Options &Opts) {
  std::string Folder = prefix() + "/lib", Library = Folder + "/libhiprtc.so";
  if (Opts.NamesHiprtc)
    return {require(Library), "-Xlinker", "-rpath", "-Xlinker", Folder};
  if (!Opts.LinkRuntime || Opts.StaticRuntime || !sys::fs::exists(Library))
    return {};
  return ifNeeded({Library});
}

void link(const Options &Opts, ArrayRef<std::string> Objects) {
  Command Clang =
      clangDriver(Opts) + Flags{"-fuse-ld=lld"} + Opts.Common + Opts.HostOnly;
  Flags Files = Opts.LinkFiles + Objects.vec();
  for (const std::string &Name : Opts.Libraries)
    if (std::optional<std::string> Archive = findArchive(Name, Opts))
      Files.push_back(*Archive);
  // First, so that its symbols win over those of an earlier partial link.
  if (std::optional<std::string> Images = linkDeviceCode(Files, Opts))
    Clang.push_back(*Images);

  Flags Inputs = Opts.LinkArguments;
  for (const auto &[Input, Object] : zip_equal(Opts.Sources, Objects))
    Inputs[Input.LinkPosition] = Object;
  Clang += Inputs + hiprtcFlags(Opts);

  if (Opts.LinkRuntime) {
    Flags Runtime = runtimeLinkFlags(Opts.StaticRuntime);
    // A C++ compiler also links programs with no HIP in them.
    Clang += Opts.PlainCxx ? ifNeeded(Runtime) : Runtime;
  }
  // Given this way, the folder comes after the system's.
  Clang += {"-Xlinker", "-L" + prefix() + "/lib/hipshot/libraries"};
  if (Opts.OpenMP)
    Clang += openMPFlags();
  if (Opts.Verbose)
    Clang.emplace_back("-v");
  Clang += {"-o", Opts.linkOutput()};
  runSideBySide(Task{Clang});
}

} // namespace hipshot::driver
