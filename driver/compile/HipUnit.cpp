// A HIP file is compiled once for the host and once for each target. Usually
// all run at once: the host embeds a placeholder, which is replaced afterwards.
// The host compiles again if it has given a kernel another name than the
// device.
#include "Installation.h"
#include "compile/Container.h"
#include "compile/Layouts.h"
#include "compile/Unit.h"
#include "support/Failure.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace hipshot::driver {
namespace {

/// Has the plugin list the layouts of the compile that writes Result.
Flags listingOptions(const std::string &Result) {
  return pluginOption("layouts=" + kernelListing(Result)) +
         pluginOption("classes=" + classListing(Result)) +
         pluginOption("origins=" + originListing(Result));
}

/// Clang includes the header itself only for the host and for AMD's targets.
Flags standardParallelismFlags() {
  const std::string Headers = prefix() + "/include",
                    Own = Headers + "/thrust/system/hip/hipstdpar";
  return {"--start-no-unused-arguments",
          "--hipstdpar",
          "--hipstdpar-path=" + Own,
          "--hipstdpar-thrust-path=" + Headers,
          "--hipstdpar-prim-path=" + Headers,
          "--end-no-unused-arguments",
          "-include",
          Own + "/hipstdpar_lib.hpp"};
}

/// A missing profile is only a warning, so must not stop Make or ccache.
bool readsProfile(const Options &Opts) {
  return Opts.usesProfile() && sys::fs::is_regular_file(Opts.Profile);
}

/// Leaves accents as they are, so that a compiler cache finds the file.
std::string inLineMarker(StringRef Path) {
  std::string Text;
  for (char Letter : Path) {
    if (StringRef("\"\\\n\r").contains(Letter))
      Text += '\\';
    Text += Letter == '\n' ? 'n' : Letter == '\r' ? 'r' : Letter;
  }
  return Text;
}

/// Lines for preprocessed output, by which a compiler cache sees the parts of
/// Hipshot that it would not otherwise, and the profile: as included files, and
/// by content.
std::string compilerFingerprint(const Options &Opts) {
  Flags Files = {pluginPath(), prefix() + "/bin/hipshot-spirv",
                 prefix() + "/bin/hipshot-ptx"};
  if (readsProfile(Opts))
    Files.push_back(Opts.Profile);
  std::string Lines;
  raw_string_ostream Out(Lines);
  for (const std::string &File : Files)
    Out << "# 1 \"" << inLineMarker(File) << "\"\n#pragma hipshot built_by "
        << xxh3_64bits(readFile(File)) << '\n';
  return Lines;
}

class HipUnit final : public Unit {
public:
  HipUnit(const Source &Input, std::string Output, const Options &Opts,
          const Targets &Devices)
      : Unit(Input, std::move(Output), Opts), Devices(Devices) {}

  std::vector<Task> begin() override {
    std::vector<Task> Tasks;
    if (Opts.Sides != Side::Device && !hostWaitsForDevices())
      Tasks.push_back({compileHost(HostResult, "placeholder")});
    if (Opts.Sides == Side::Host)
      return Tasks;
    for (const auto &Device : Devices)
      Tasks.push_back(compileDevice(*Device));
    if (Opts.SaveTemporaries && producesCode())
      for (const auto &Device : Devices)
        saveTemporaries(*Device, Tasks);
    return Tasks;
  }

  std::vector<Task> resume() override {
    if (Opts.Sides == Side::Device || !producesCode())
      return {};
    if (Opts.Sides == Side::Host)
      return {{compileHost(Output, deviceCode())}};
    const std::string &First = DeviceFiles.front().Path;
    Flags Origins = pluginOption("device-origins=" + originListing(First));
    if (hostWaitsForDevices())
      return {{compileHost(Output, deviceCode()) + Origins}};
    if (numberLambdasApart(HostResult, First))
      return {{compileHost(HostResult, "placeholder") + Origins}};
    return {};
  }

private:
  /// A placeholder can be replaced only in a plain object. It would also
  /// mislead instrumentation, and misname the files written beside the object.
  bool hostWaitsForDevices() const {
    return producesCode() &&
           (Opts.Sides == Side::Host || Opts.LastStage == Stage::Assembly ||
            Opts.EmitLLVM || Opts.InstrumentsHost);
  }

  /// Tells apart the static symbols of different units.
  std::string unitId() const {
    SmallString<128> Path(Input.Path);
    std::ignore = sys::fs::make_absolute(Path);
    return utohexstr(xxh3_64bits(
        join(Opts.Common + Flags{Path.c_str(), Opts.Output}, "\n")));
  }

  bool isChecked(const Target &Device) const {
    return Opts.Checking.any() && Device.canBeChecked();
  }

  bool hasCheckedCode() const {
    return any_of(Devices, [&](auto &Device) { return isChecked(*Device); });
  }

  Command clangFor(const Target &Device) const {
    Command Clang = clang() + hipHeaderFlags() + Device.offloadFlags();
    Clang += {"-fplugin=" + pluginPath(), "-cuid=" + unitId()};
    if (Opts.RelocatableDeviceCode)
      Clang.emplace_back("-fgpu-rdc");
    if (Opts.StandardParallelism)
      Clang += standardParallelismFlags();
    if (isChecked(Device))
      return Clang + pluginOption("no-specialize") + pluginOption("no-tables");
    if (!Opts.specializes())
      Clang += pluginOption("no-specialize");
    if (Opts.usesProfile())
      Clang += pluginOption("profile-use=" + Opts.Profile);
    if (readsProfile(Opts))
      Clang += {"-Xclang", "-fdepfile-entry=" + Opts.Profile};
    return Opts.Tables ? Clang : Clang + pluginOption("no-tables");
  }

  /// The host's pass also parses device code, with one target's built-in
  /// functions. Programs that use any unguarded use AMD's.
  const Target &auxiliaryTarget() const {
    auto Amd = find_if(Devices, [](const auto &Device) {
      return Device->name().starts_with("gfx");
    });
    return Amd == Devices.end() ? *Devices.front() : **Amd;
  }

  Command compileHost(const std::string &Result, StringRef DeviceCode) {
    Command Clang = clangFor(auxiliaryTarget()) + dependencyFlags();
    Clang += {"--offload-host-only", "-nogpulib"};
    Clang += listingOptions(HostResult);
    if (hasCheckedCode())
      Clang += Opts.Checking.hostFlags(Opts.Debug);
    // Clang takes a bare -fopenmp to mean that OpenMP offloads too.
    for (const std::string &Flag : hostFlags())
      Clang += Flag.starts_with("-fopenmp") || Flag == "-fno-openmp"
                   ? Flags{"-Xarch_host", Flag}
                   : Flags{Flag};
    if (Opts.Sides == Side::Both && producesCode()) {
      std::string File = scratchFile("device-code");
      writeFile(File, DeviceCode);
      Clang +=
          Opts.RelocatableDeviceCode
              ? Flags{"-Xclang", "-fembed-offload-object=" + File}
              : Flags{"-Xclang", "-fcuda-include-gpubinary", "-Xclang", File};
    }
    return Clang + stageFlags() + Flags{"-o", Result};
  }

  Command clangOnDevice(const Target &Device) const {
    return clangFor(Device) + Device.deviceFlags() +
           (isChecked(Device) ? Opts.Checking.deviceFlags() : Flags{}) +
           Flags{"--offload-device-only", "--no-gpu-bundle-output"};
  }

  Task compileDevice(const Target &Device) {
    std::string Result = scratchFile(Device.name());
    DeviceFiles.push_back({&Device, Result});
    Command Clang =
        clangOnDevice(Device) + dependencyFlags() + listingOptions(Result);

    bool Shown = Opts.Sides == Side::Device;
    bool AsText = Shown && Opts.LastStage == Stage::Assembly;
    if (!producesCode() || (Shown && Opts.EmitLLVM))
      return {Clang + stageFlags() + Flags{"-o", Result}};
    if (Opts.RelocatableDeviceCode)
      return {AsText ? Clang + Flags{"-S", "-emit-llvm", "-o", Result}
                     : Device.emitBitcode(Clang, Result)};
    if (AsText)
      return Device.emitText(Clang, Result);
    return Device.emitImage(Clang, Result);
  }

  void saveTemporaries(const Target &Device, std::vector<Task> &Tasks) const {
    std::string Stem =
        sys::path::stem(Input.Path).str() + "-" + Device.name() + ".";
    Command Clang = clangOnDevice(Device);
    Tasks.push_back(
        {Clang + Flags{"-S", "-emit-llvm", "-o", claimOutput(Stem + "ll")}});
    if (!Opts.RelocatableDeviceCode)
      Tasks.push_back(Device.emitText(Clang, claimOutput(Stem + "s")));
  }

  /// What the host object embeds.
  std::string deviceCode() const {
    return Opts.RelocatableDeviceCode
               ? packageBitcode(DeviceFiles, unitId(),
                                Opts.Tables && !hasCheckedCode())
               : bundle(DeviceFiles);
  }

  std::string deviceText() const {
    std::string Text;
    for (const DeviceFile &File : DeviceFiles)
      Text += textBundleEntry(File.For->bundleId(), readFile(File.Path));
    return Text;
  }

  std::string deviceOnlyOutput() const {
    if (!Opts.BundleOutput.value_or(DeviceFiles.size() > 1)) {
      if (DeviceFiles.size() > 1)
        fail("--no-gpu-bundle-output needs a single target");
      return readFile(DeviceFiles.front().Path);
    }
    return Opts.LastStage <= Stage::Assembly ? deviceText()
                                             : bundle(DeviceFiles);
  }

  std::string preprocessedOutput() const {
    std::string Host = readFile(HostResult);
    // Without line markers, the text is for people or for another language.
    if (Opts.Sides == Side::Host || !StringRef(Host).starts_with("# 1 "))
      return Host;
    return textBundleEntry("host-x86_64-unknown-linux-gnu-", Host) +
           deviceText() + compilerFingerprint(Opts);
  }

  void writeOutput() override {
    if (Opts.Sides == Side::Device)
      return writeFile(Output, deviceOnlyOutput());
    if (Opts.LastStage == Stage::Preprocess)
      return writeFile(Output, preprocessedOutput());

    for (const DeviceFile &File : DeviceFiles)
      checkLayouts(HostResult, File.Path, File.For->name());
    if (hostWaitsForDevices())
      return;
    std::string Object = readFile(HostResult);
    replaceSection(
        Object, Opts.RelocatableDeviceCode ? ".llvm.offloading" : ".hip_fatbin",
        deviceCode());
    writeFile(Output, Object);
  }

  const Targets &Devices;
  std::vector<DeviceFile> DeviceFiles;
  std::string HostResult = scratchFile("host");
};

} // namespace

std::unique_ptr<Unit> createHipUnit(const Source &Input, std::string Output,
                                    const Options &Opts,
                                    const Targets &Devices) {
  return std::make_unique<HipUnit>(Input, std::move(Output), Opts, Devices);
}

} // namespace hipshot::driver
