#include "link/DeviceLink.h"

#include "Installation.h"
#include "compile/Container.h"
#include "compile/Unit.h"
#include "support/Failure.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Support/MD5.h"

#include <map>

using namespace llvm;

namespace hipshot::driver {
namespace {

struct RelocatableUnit {
  /// The object or archive that it came from.
  std::string File;
  /// Paths by target name.
  std::map<std::string, std::string> Bitcode;
  bool Tables = true;
};

/// By unit id, so that an archive that is named twice counts once.
using RelocatableUnits = std::map<std::string, RelocatableUnit>;

void extractUnits(const std::string &File, RelocatableUnits &Units) {
  auto Buffer = check(errorOrToExpected(MemoryBuffer::getFile(File)), File);
  SmallVector<object::OffloadFile> Parts;
  if (Error E = object::extractOffloadBinaries(*Buffer, Parts))
    fail("cannot read '" + File + "': " + toString(std::move(E)));
  for (const object::OffloadFile &Part : Parts) {
    const object::OffloadBinary &Binary = *Part.getBinary();
    StringRef Id = Binary.getString(UnitIdKey);
    if (Id.empty())
      continue;
    std::string Bitcode = scratchFile("unit.bc");
    writeFile(Bitcode, Binary.getImage());
    RelocatableUnit &Unit = Units[Id.str()];
    Unit.File = File;
    Unit.Tables = Binary.getString(NoTablesKey).empty();
    Unit.Bitcode[Binary.getString(TargetKey).str()] = Bitcode;
  }
}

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

Task linkImage(const RelocatableUnits &Units, const DeviceFile &Image,
               const Options &Opts) {
  const Target &Device = *Image.For;
  std::string Linked = scratchFile("linked.bc");
  Command Link = {toolchainTool("llvm-link"), "-o", Linked};
  bool Tables = Opts.Tables;
  for (const RelocatableUnit &Each : make_second_range(Units)) {
    auto Found = Each.Bitcode.find(Device.name());
    if (Found == Each.Bitcode.end())
      fail("'" + Each.File + "' has no device code for " + Device.name() +
           "; compile every -fgpu-rdc file with --offload-arch=" +
           Device.name());
    Link.push_back(Found->second);
    Tables &= Each.Tables;
  }

  Command Clang = clangDriver(Opts) + Device.irFlags();
  Clang += {"-fplugin=" + pluginPath(), "-fpass-plugin=" + pluginPath()};
  if (!Tables)
    Clang += {"-mllvm", "-hipshot-no-tables"};
  copy_if(Opts.Common, std::back_inserter(Clang),
          [](StringRef Flag) { return Flag.starts_with("-Rpass"); });
  Task Steps = Device.emitImage(Clang + Flags{"-x", "ir", Linked}, Image.Path);
  Steps.insert(Steps.begin(), Link);
  return Steps;
}

/// Each unit's host code refers to the bundle, and to the handle that it is
/// registered under, by symbols of its own. All are given the same two.
std::string embeddingAssembly(const RelocatableUnits &Units,
                              const std::string &Bundle) {
  std::string Text;
  raw_string_ostream Out(Text);
  auto Define = [&](StringRef Prefix) {
    for (const std::string &Id : make_first_range(Units)) {
      std::string Name =
          Prefix.str() + utohexstr(MD5Hash(Id), /*LowerCase=*/true);
      Out << ".globl " << Name << "\n.hidden " << Name << '\n' << Name << ":\n";
    }
  };
  Out << ".section .hip_fatbin,\"a\"\n.balign 4096\n";
  Define("__hip_fatbin_");
  Out << ".incbin \"";
  Out.write_escaped(Bundle) << "\"\n.bss\n.balign 8\n";
  Define("__hip_gpubin_handle_");
  Out << ".zero 8\n.section .note.GNU-stack,\"\",@progbits\n";
  return Text;
}

} // namespace

std::optional<std::string> linkDeviceCode(ArrayRef<std::string> Files,
                                          const Options &Opts) {
  RelocatableUnits Units;
  for (const std::string &File : Files)
    extractUnits(File, Units);
  if (Units.empty())
    return std::nullopt;

  Targets Devices = linkTargets(Units, Opts);
  std::vector<DeviceFile> Images;
  std::vector<Task> Tasks;
  for (const auto &Device : Devices) {
    Images.push_back({Device.get(), scratchFile(Device->name())});
    Tasks.push_back(linkImage(Units, Images.back(), Opts));
  }
  runSideBySide(Tasks);

  std::string Bundle = scratchFile("bundle");
  std::string Assembly = scratchFile("device-code.s");
  std::string Object = scratchFile("device-code.o");
  writeFile(Bundle, bundle(Images));
  writeFile(Assembly, embeddingAssembly(Units, Bundle));
  runSideBySide(Task{clangDriver(Opts) + Flags{"-c", Assembly, "-o", Object}});
  return Object;
}

} // namespace hipshot::driver
