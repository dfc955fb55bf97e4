#include "code/Image.h"

#include "device/Roster.h"
#include "support/Demangle.h"

namespace hipshot {

Image::Image(std::string_view Linked) { parse(Linked); }

Image::Image(std::string Module) : OwnBytes(std::move(Module)) {
  parse(OwnBytes);
}

Image::~Image() {
  for (Device *On : Device::all())
    Roster<Image>::leave(*On, *this);
  for (const auto &[Name, Named] : KernelsByName)
    bindKernelHandle(Named, nullptr);
  for (const auto &[On, State] : Loaded)
    On->releaseCode();
}

void Image::parse(std::string_view Bytes) {
  std::string Problem;
  if (auto Read = readBundle(Bytes, Problem))
    Entries = std::move(*Read);
  else
    Parsed = {Error::InvalidImage, Problem};
}

const BundleEntry *Image::choose(std::string_view Architecture,
                                 BackendDevice *On) const {
  const BundleEntry *Best = nullptr;
  int BestRank = 0;
  for (const BundleEntry &Entry : Entries) {
    if (Entry.Architecture != Architecture)
      continue;
    int Rank =
        On && !Entry.Processor.empty() ? On->rankImage(Entry.Processor) : 1;
    if (Rank > BestRank) {
      Best = &Entry;
      BestRank = Rank;
    }
  }
  return Best;
}

static Status describeMismatch(std::span<const BundleEntry> Entries,
                               const DeviceInfo &Info) {
  std::string Targets;
  for (const BundleEntry &Entry : Entries) {
    bool Generic = Entry.Processor.empty() || Entry.Processor == "generic";
    Targets += Targets.empty() ? "" : ", ";
    Targets += Generic ? Entry.Architecture : Entry.Processor;
  }
  return {Error::NoBinaryForDevice,
          "no device code suits " + Info.Name + ", since it was built for " +
              (Targets.empty() ? "no device" : Targets) +
              "; rebuild with --offload-arch=" + Info.Architecture +
              ", or run hipshot-info to see why another device is missing"};
}

Status Image::tryLoad(Device &On, LoadedImage &Target) const {
  HIPSHOT_TRY(Parsed);
  const BundleEntry *Entry = choose(On.settings().Architecture, &On.backend());
  if (!Entry)
    return describeMismatch(Entries, On.info());
  HIPSHOT_TRY(Target.load(Entry->Image, /*RequireFacts=*/OwnBytes.empty()));
  for (const auto &[Name, Storage] : ManagedVariables)
    HIPSHOT_TRY(Target.bindManaged(Name, Storage));
  return OwnBytes.empty() ? Status() : Target.allocateManaged();
}

std::unique_lock<std::mutex> Image::lockFor(Device &On) {
  Roster<Image>::join(On, *this);
  return std::unique_lock(Mutex);
}

Status Image::loadLocked(Device &On, LoadedImage *&Result) {
  auto &[Target, Outcome] = Loaded[&On];
  if (!Target || Outcome.code() == Error::OutOfMemory) {
    Target = std::make_unique<LoadedImage>(On);
    Outcome = tryLoad(On, *Target);
  }
  Result = Target.get();
  return Outcome;
}

Status Image::load(Device &On) {
  std::unique_lock Lock = lockFor(On);
  LoadedImage *Target = nullptr;
  return loadLocked(On, Target);
}

void Image::release(Device &On) {
  std::lock_guard Lock(Mutex);
  for (Kernel &Each : Kernels)
    Each.forget(On);
  Loaded.erase(&On);
}

Kernel &Image::addKernel(KernelDescriptor &Descriptor, const void *Handle) {
  std::lock_guard Lock(Mutex);
  return Kernels.emplace_back(*this, Descriptor.Name, &Descriptor, Handle);
}

void Image::addManagedVariable(std::string Name, void *Storage) {
  std::lock_guard Lock(Mutex);
  for (const auto &[On, State] : Loaded)
    if (State.second.ok())
      State.first->bindManaged(Name, Storage).print();
  ManagedVariables[std::move(Name)] = Storage;
}

Status Image::loadKernel(Device &On, const std::string &Name,
                         LoadedKernel *&Result) {
  std::unique_lock Lock = lockFor(On);
  LoadedImage *Target = nullptr;
  HIPSHOT_TRY(loadLocked(On, Target));
  Status Found = Target->findKernel(Name, Result);
  if (Found.code() != Error::NotFound || !OwnBytes.empty())
    return Found;
  return {Error::InvalidDeviceFunction,
          "the device code lacks the kernel " + demangle(Name) +
              "; define and instantiate it for the device as for the host"};
}

Status Image::findKernel(Device &On, const std::string &Name, Kernel *&Result) {
  LoadedKernel *Present = nullptr;
  HIPSHOT_TRY(loadKernel(On, Name, Present));
  std::lock_guard Lock(Mutex);
  Kernel *&Named = KernelsByName[Name];
  if (!Named) {
    Named = &Kernels.emplace_back(*this, Name, nullptr, nullptr);
    bindKernelHandle(Named, Named);
  }
  Result = Named;
  return {};
}

Status Image::findVariable(Device &On, const std::string &Name,
                           VariableLocation &Result) {
  std::unique_lock Lock = lockFor(On);
  LoadedImage *Target = nullptr;
  HIPSHOT_TRY(loadLocked(On, Target));
  return Target->findVariable(Name, Result);
}

} // namespace hipshot
