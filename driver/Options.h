// hipcc's command line, sorted by who needs each argument.
#pragma once

#include "Checks.h"
#include "support/Process.h"

#include <optional>

namespace hipshot::driver {

/// Where to stop. Of several, the earliest wins.
enum class Stage : uint8_t {
  ListDependencies,
  Preprocess,
  CheckSyntax,
  Assembly,
  Object,
  Link
};

enum class Side : uint8_t { Both, Host, Device };

struct Source {
  std::string Path;
  /// As -x spells it.
  std::string Language;
  /// Where its object goes in Options::LinkArguments.
  size_t LinkPosition;

  bool isHip() const { return Language == "hip"; }
};

struct DependencyOptions {
  /// -MD or -MMD; empty if no dependencies were asked for.
  std::string Flag;
  std::string File;
  /// -MT and -MQ, with their values.
  Flags RuleTargets;
  bool PhonyRules = false;
};

struct Options {
  Stage LastStage = Stage::Link;
  Side Sides = Side::Both;
  std::vector<Source> Sources;
  std::string Output;
  std::vector<std::string> TargetNames;
  /// From HIPSHOT_OFFLOAD_ARCH, or the option that overrides it.
  Flags Replacements;
  DependencyOptions Dependencies;
  Checks Checking;

  /// For every compile, and the link.
  Flags Common;
  /// For host compiles, and the link.
  Flags HostOnly;
  /// Files, libraries and linker options, in order.
  Flags LinkArguments;
  /// Those of LinkArguments that are files.
  std::vector<std::string> LinkFiles;
  std::vector<std::string> Libraries, LibraryDirectories;

  Flags PtxasFlags;
  std::string Optimization;
  std::string CudaPath, SpirvTranslator;
  /// From -fhipshot-profile-use.
  std::string Profile;
  /// Whether device-only output is a bundle. By default, for several targets.
  std::optional<bool> BundleOutput;
  /// Under a name such as hipshot-c++ or clang++, only .hip and .cu files are
  /// HIP.
  bool PlainCxx = false;
  bool EmitLLVM = false;
  bool Debug = false;
  bool Tables = true;
  std::optional<bool> Specialize;
  bool RelocatableDeviceCode = false;
  /// The standard library's parallel algorithms run on the device.
  bool StandardParallelism = false;
  bool FlushSubnormals = false;
  bool InstrumentsHost = false;
  bool OpenMP = false;
  bool SaveTemporaries = false;
  bool StaticRuntime = false;
  bool LinkRuntime = true;
  bool NamesHiprtc = false;
  /// The output is an object or an archive, for a later link.
  bool PartialLink = false;
  bool Verbose = false;
  bool ShowHelp = false, ShowVersion = false;

  bool links() const {
    return LastStage == Stage::Link && Sides != Side::Device;
  }
  /// Unless more is said, a build without tables wants no variants at all.
  bool specializes() const {
    return Specialize.value_or(Tables || !Profile.empty());
  }
  bool usesProfile() const { return specializes() && !Profile.empty(); }
  std::string linkOutput() const { return Output.empty() ? "a.out" : Output; }
};

/// Arguments begins with the program's name.
Options parseOptions(llvm::ArrayRef<const char *> Arguments);

} // namespace hipshot::driver
