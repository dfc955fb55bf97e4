#include "link/DeviceLink.h"

#include "Installation.h"
#include "compile/Container.h"
#include "compile/Unit.h"
#include "link/RelocatableUnits.h"
#include "support/Failure.h"
#include "support/Files.h"

#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace hipshot::driver {
namespace {

/// The targets on the command line, else all that the units were compiled for.
Targets linkTargets(const RelocatableUnits &Units, const Options &Opts) {
  if (!Opts.TargetNames.empty())
    return selectTargets(Opts);
  std::map<std::string, std::unique_ptr<Target>> ByName;
  for (const RelocatableUnit &Each : make_second_range(Units))
    for (const std::string &Name : make_first_range(Each.Bitcode))
      ByName[Name] = createTarget(Name, Opts);
  Targets All;
  for (auto &Entry : ByName)
    All.push_back(std::move(Entry.second));
  return All;
}

/// Says which unit lacks which target, if one does.
std::optional<std::string> findMissingTarget(const RelocatableUnits &Units,
                                             const Targets &Devices) {
  for (const auto &Device : Devices)
    for (const RelocatableUnit &Each : make_second_range(Units))
      if (!Each.Bitcode.contains(Device->name()))
        return "'" + Each.File + "' has no device code for " + Device->name() +
               "; compile every -fgpu-rdc file with --offload-arch=" +
               Device->name();
  return std::nullopt;
}

Task linkImage(const RelocatableUnits &Units, const DeviceFile &Image,
               const Options &Opts) {
  Flags Modules, Remarks;
  bool Tables = Opts.Tables;
  for (const RelocatableUnit &Each : make_second_range(Units)) {
    Modules.push_back(Each.Bitcode.at(Image.For->name()));
    Tables &= Each.Tables;
  }
  copy_if(Opts.Common, std::back_inserter(Remarks),
          [](StringRef Flag) { return Flag.starts_with("-Rpass"); });
  return linkBitcode(Modules, Image, Remarks, Tables, Opts);
}

/// Each unit's host code refers to the bundle, and to the handle that it is
/// registered under, by symbols of its own. All are given the same two.
std::string embeddingAssembly(const RelocatableUnits &Units,
                              const std::string &Bundle, bool Replaceable) {
  std::string Text;
  raw_string_ostream Out(Text);
  auto Define = [&](StringRef Prefix) {
    for (const std::string &Id : make_first_range(Units)) {
      std::string Name = unitSymbol(Prefix, Id);
      Out << (Replaceable ? ".weak " : ".globl ") << Name << "\n.hidden "
          << Name << '\n'
          << Name << ":\n";
    }
  };
  Out << ".section .hip_fatbin,\"a\"\n.balign 4096\n";
  Define(BundlePrefix);
  Out << ".incbin \"";
  Out.write_escaped(Bundle) << "\"\n.bss\n.balign 8\n";
  Define(HandlePrefix);
  Out << ".zero 8\n.section .note.GNU-stack,\"\",@progbits\n";
  return Text;
}

} // namespace

Task linkBitcode(const Flags &Modules, const DeviceFile &Image,
                 const Flags &ClangFlags, bool Tables, const Options &Opts) {
  const Target &Device = *Image.For;
  std::string Linked = scratchFile("linked.bc");
  Command Clang = clangDriver(Opts) + Device.irFlags() + ClangFlags;
  Clang += {"-fplugin=" + pluginPath(), "-fpass-plugin=" + pluginPath()};
  if (!Tables)
    Clang += {"-mllvm", "-hipshot-no-tables"};
  if (!Opts.specializes())
    Clang += {"-mllvm", "-hipshot-no-specialize"};
  if (Opts.usesProfile())
    Clang += {"-mllvm", "-hipshot-profile-use=" + Opts.Profile};
  Task Steps = Device.emitImage(Clang + Flags{"-x", "ir", Linked}, Image.Path);
  Steps.insert(Steps.begin(),
               Command{toolchainTool("llvm-link"), "-o", Linked} + Modules);
  return Steps;
}

std::optional<std::string> linkDeviceCode(ArrayRef<std::string> Files,
                                          const Options &Opts) {
  RelocatableUnits Units = findUnitsToLink(Files);
  if (Units.empty())
    return std::nullopt;

  // What a partial link lacks, the final link may bring.
  auto Postpone = [](StringRef Reason) {
    WithColor::warning(errs(), "hipshot")
        << "the device code is left for a later link by hipshot: " << Reason
        << '\n';
    return std::nullopt;
  };
  Targets Devices = linkTargets(Units, Opts);
  if (std::optional<std::string> Missing = findMissingTarget(Units, Devices)) {
    if (Opts.PartialLink)
      return Postpone(*Missing);
    fail(*Missing);
  }
  std::vector<DeviceFile> Images;
  std::vector<Task> Tasks;
  for (const auto &Device : Devices) {
    Images.push_back({Device.get(), scratchFile(Device->name())});
    Tasks.push_back(linkImage(Units, Images.back(), Opts));
  }
  if (!Opts.PartialLink)
    runSideBySide(Tasks);
  else if (std::optional<std::string> Reason = trySideBySide(Tasks))
    return Postpone(*Reason);

  std::string Bundle = scratchFile("bundle");
  std::string Assembly = scratchFile("device-code.s");
  std::string Object = scratchFile("device-code.o");
  writeFile(Bundle, bundle(Images));
  writeFile(Assembly, embeddingAssembly(Units, Bundle, Opts.PartialLink));
  runSideBySide(Task{clangDriver(Opts) + Flags{"-c", Assembly, "-o", Object}});
  return Object;
}

} // namespace hipshot::driver
