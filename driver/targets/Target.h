// What the driver knows of a kind of device. Each kind has one file here.
#pragma once

#include "support/Process.h"

#include "llvm/ADT/StringRef.h"

#include <memory>

namespace hipshot::driver {

struct Options;

class Target {
public:
  Target(llvm::StringRef Name, const Options &Opts) : Name(Name), Opts(Opts) {}
  virtual ~Target() = default;

  /// As --offload-arch spells it, features included.
  const std::string &name() const { return Name; }

  /// Names its entry in an offload bundle.
  virtual std::string bundleId() const = 0;

  /// Whether -fhipshot-check applies to its code.
  virtual bool canBeChecked() const { return false; }

  virtual llvm::StringRef imageExtension() const = 0;

  /// Selects this target when Clang compiles HIP, on either side.
  virtual Flags offloadFlags() const = 0;

  /// What the device side needs besides, such as its libraries.
  virtual Flags deviceFlags() const = 0;

  /// Selects this target when Clang compiles IR.
  virtual Flags irFlags() const = 0;

  /// Complete Clang, a command that lacks only its output, so that it leads to
  /// the loadable image, to that image's text, or to bitcode for a later link.
  virtual Task emitImage(Command Clang, const std::string &Output) const = 0;
  virtual Task emitText(Command Clang, const std::string &Output) const {
    return {std::move(Clang) + Flags{"-S", "-o", Output}};
  }
  virtual Command emitBitcode(Command Clang, const std::string &Output) const {
    return std::move(Clang) + Flags{"-c", "-emit-llvm", "-o", Output};
  }

protected:
  std::string Name;
  const Options &Opts;
};

using Targets = std::vector<std::unique_ptr<Target>>;

/// Fails, with a suggestion, if no target has this name.
std::unique_ptr<Target> createTarget(llvm::StringRef Name, const Options &Opts);

/// The GPUs found, else spirv64.
Flags detectTargets();

/// The targets named on the command line or their replacements, else those
/// detected.
Targets selectTargets(const Options &Opts);

std::unique_ptr<Target> createAmdgpuTarget(llvm::StringRef Name,
                                           const Options &Opts);
std::unique_ptr<Target> createNvptxTarget(llvm::StringRef Name,
                                          const Options &Opts);
std::unique_ptr<Target> createSpirvTarget(const Options &Opts);

/// Names the toolchain's AMDGPU device libraries. If it has none, Clang looks
/// for ROCm's.
Flags rocmDeviceLibraryFlags();

} // namespace hipshot::driver
