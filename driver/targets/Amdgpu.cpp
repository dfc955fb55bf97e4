// Clang emits an object, and lld makes it a code object.
#include "Installation.h"
#include "support/Files.h"
#include "targets/Target.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace hipshot::driver {
namespace {

class Amdgpu final : public Target {
public:
  using Target::Target;

  std::string bundleId() const override {
    return "hipv4-amdgcn-amd-amdhsa--" + Name;
  }

  StringRef imageExtension() const override { return "hsaco"; }

  Flags offloadFlags() const override { return {"--offload-arch=" + Name}; }

  Flags deviceFlags() const override { return rocmDeviceLibraryFlags(); }

  Flags irFlags() const override {
    return {"--target=amdgcn-amd-amdhsa", "-mcpu=" + Name, "-nogpulib"};
  }

  Task emitImage(Command Clang, const std::string &Output) const override {
    std::string Object = scratchFile("device.o");
    // With -c, Clang would start a second process for the same work.
    Clang += {"-S", "-Xclang", "-emit-obj", "-o", Object};
    return {Clang,
            {toolchainTool("ld.lld"), "-shared", "--no-undefined", Object, "-o",
             Output}};
  }
};

} // namespace

Flags rocmDeviceLibraryFlags() {
  std::string Directory = inToolchain("lib/amdgcn/bitcode");
  return sys::fs::exists(Directory)
             ? Flags{"--rocm-device-lib-path=" + Directory}
             : Flags{};
}

std::unique_ptr<Target> createAmdgpuTarget(StringRef Name,
                                           const Options &Opts) {
  // A canonical target ID lists its features in alphabetical order.
  SmallVector<StringRef> Parts(split(Name, ':'));
  sort(drop_begin(Parts));
  return std::make_unique<Amdgpu>(join(Parts, ":"), Opts);
}

} // namespace hipshot::driver
