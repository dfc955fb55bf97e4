#include "libraries/common/Platform.h"

#include <hip/hip_runtime_api.h>
#include <hipshot/interop.h>
#include <hipshot/stand_in.h>

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <mutex>
#include <set>
#include <vector>

namespace hipshot::libraries {

static Platform findPlatform() {
  const std::string_view Target = hipshotCurrentTarget();
  if (Target.empty())
    return Platform::None;
  if (Target.starts_with("gfx"))
    return Platform::Amd;
  if (Target.starts_with("sm_"))
    return Platform::Nvidia;
  int Index = 0, SharesMemory = 0;
  return hipGetDevice(&Index) == hipSuccess &&
                 hipDeviceGetAttribute(&SharesMemory,
                                       hipDeviceAttributePageableMemoryAccess,
                                       Index) == hipSuccess &&
                 SharesMemory
             ? Platform::Cpu
             : Platform::Other;
}

Platform platform() {
  static const Platform Found = findPlatform();
  return Found;
}

void sayOnce(const std::string &Line) {
  static std::mutex &Mutex = *new std::mutex;
  static std::set<std::string> &Said = *new std::set<std::string>;
  std::lock_guard Lock(Mutex);
  if (Said.insert(Line).second)
    std::fprintf(stderr, "hipshot: %s\n", Line.c_str());
}

void sayUnsupported(const std::string &Routine) {
  sayOnce(Routine + " is not supported on this device with these arguments; "
                    "see libraries.md in Hipshot's manual");
}

void sayNoDevice(const std::string &Library) {
  sayOnce(Library + " needs an AMD GPU, an NVIDIA GPU or the CPU device; run "
                    "hipshot-info to see the devices");
}

static std::string findCpuFolder() {
  Dl_info Library{};
  dladdr(reinterpret_cast<void *>(findCpuFolder), &Library);
  std::error_code Ignored;
  return std::filesystem::canonical(Library.dli_fname, Ignored).parent_path() /
         "hipshot/cpu-device/lib/";
}

/// Found on loading, since the library's path may be relative to a folder that
/// the program then leaves.
static const std::string &CpuFolder = *new std::string(findCpuFolder());

namespace {

struct Installation {
  /// In order. An empty one leaves the search to the loader.
  std::vector<std::string> Folders;
  std::string Remedy;
};

} // namespace

static Installation vendorInstallation(const char *Variable,
                                       const std::string &Usual,
                                       const std::string &Folder,
                                       const std::string &Product) {
  Installation Result{{"", Usual + Folder},
                      "install " + Product + ", and set " + Variable +
                          " if it is not in " + Usual};
  if (const char *Root = std::getenv(Variable); Root && *Root)
    Result.Folders.insert(Result.Folders.begin(), Root + Folder);
  return Result;
}

static Installation findInstallation() {
  switch (platform()) {
  case Platform::Amd:
    return vendorInstallation("ROCM_PATH", "/opt/rocm", "/lib/", "ROCm 6 or 7");
  case Platform::Nvidia:
    return vendorInstallation("CUDA_PATH", "/usr/local/cuda", "/lib64/",
                              "the CUDA toolkit, 12 or 13");
  default:
    return {{CpuFolder, ""}, "install your distribution's package of it"};
  }
}

VendorLibrary::VendorLibrary(const std::string &Name,
                             std::initializer_list<int> Versions,
                             const std::string &Product) {
  const auto [Folders, Remedy] = findInstallation();
  if (platform() == Platform::Nvidia)
    (void)hipshotTrustLibrary(("lib" + Name).c_str());
  std::string Failure = "lib" + Name + " was not found";
  for (const std::string &Folder : Folders) {
    for (int Version : Versions) {
      std::string Path = Folder;
      Path += "lib" + Name + ".so." + std::to_string(Version);
      Handle = dlopen(Path.c_str(), RTLD_LAZY);
      if (Handle)
        return;
      // Keep the reason only for a file that exists and cannot be loaded.
      if (std::string Reason = dlerror();
          !Reason.starts_with(Path + ": cannot open"))
        Failure = Reason;
    }
  }
  sayOnce(Failure + "; " +
          (Product.empty() ? Remedy
                           : "install " + Product +
                                 ", and add its folder to LD_LIBRARY_PATH"));
}

void *VendorLibrary::find(const std::string &Function) const {
  return Handle ? dlsym(Handle, Function.c_str()) : nullptr;
}

void *VendorLibrary::require(const std::string &Function) const {
  void *Found = find(Function);
  if (Handle && !Found)
    sayUnsupported(Function);
  return Found;
}

} // namespace hipshot::libraries
