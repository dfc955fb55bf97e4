// Bitcode is linked as the driver links files compiled with -fgpu-rdc.
#include "abi/Bundle.h"
#include "compiler/Job.h"
#include "link/DeviceLink.h"
#include "support/Failure.h"
#include "support/Files.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Object/Archive.h"

using namespace llvm;
using namespace hipshot::driver;

namespace hipshot::rtc {
namespace {

/// The first part of the target's triple.
StringRef architectureOf(StringRef BundleId) {
  return BundleId.split('-').second.split('-').first;
}

[[noreturn]] void failForTarget(StringRef Name, const Target &Device) {
  failAt("hiprtc",
         "'" + Name + "' has no bitcode for " + Device.name() +
             "; compile it with -fgpu-rdc and --offload-arch=" + Device.name());
}

/// The entry for exactly this target, else one for its processor.
StringRef chooseEntry(MemoryBufferRef Bundle, const Target &Device) {
  StringRef Name = Bundle.getBufferIdentifier();
  std::string Problem, Id = Device.bundleId();
  auto Entries = readBundle(Bundle.getBuffer(), Problem);
  if (!Entries)
    failAt("hiprtc", "cannot read '" + Name + "': " + Problem);
  StringRef Processor = StringRef(Device.name()).split(':').first, Chosen;
  for (const BundleEntry &Entry : *Entries) {
    if (architectureOf(Id) != StringRef(Entry.Architecture))
      continue;
    if (Entry.Processor == Device.name())
      return Entry.Image;
    if (Entry.Processor == Processor.str() || Entry.Processor == "generic")
      Chosen = Entry.Image;
  }
  if (Chosen.empty())
    failForTarget(Name, Device);
  return Chosen;
}

/// Adds to Files the modules for Device in an archive, a bundle or a module.
void extract(MemoryBufferRef Input, const Target &Device, Flags &Files) {
  StringRef Name = Input.getBufferIdentifier();
  switch (identify_magic(Input.getBuffer())) {
  case file_magic::archive: {
    auto Archive = check(object::Archive::create(Input), Name);
    Error Damage = Error::success();
    for (const object::Archive::Child &Member : Archive->children(Damage))
      extract(check(Member.getMemoryBufferRef(), Name), Device, Files);
    if (Damage)
      check<bool>(std::move(Damage), Name);
    return;
  }
  case file_magic::offload_bundle:
  case file_magic::offload_bundle_compressed:
    return extract({chooseEntry(Input, Device), Name}, Device, Files);
  case file_magic::bitcode:
    if (!StringRef(check(getBitcodeTargetTriple(Input), Name))
             .starts_with(architectureOf(Device.bundleId())))
      failForTarget(Name, Device);
    break;
  default:
    // Text is left to LLVM's parser.
    if (Input.getBuffer().contains('\0'))
      failForTarget(Name, Device);
  }
  Files.push_back(scratchFile("input"));
  writeFile(Files.back(), Input.getBuffer());
}

class Link final : public Job {
public:
  Link(const Request &Asked, const Options &Opts, const Targets &Devices)
      : Bundled(needsBundle(Devices)) {
    for (const auto &Device : Devices) {
      Flags Modules;
      for (const NamedFile &File : Asked.Files)
        extract({File.Contents, File.Name}, *Device, Modules);
      if (Modules.empty())
        failAt("hiprtc", "there is nothing to link; add bitcode first");
      Images.push_back({Device.get(), scratchFile(Device->name())});
      Tasks.push_back(
          linkBitcode(Modules, Images.back(), Opts.Common, Opts.Tables, Opts));
    }
  }

  Reply finish(Flags &) override {
    return {
        Bundled ? bundle(Images) : readFile(Images.front().Path), false, {}};
  }

private:
  bool Bundled;
  std::vector<DeviceFile> Images;
};

} // namespace

std::unique_ptr<Job> createLink(const Request &Asked, const Options &Opts,
                                const Targets &Devices) {
  return std::make_unique<Link>(Asked, Opts, Devices);
}

} // namespace hipshot::rtc
