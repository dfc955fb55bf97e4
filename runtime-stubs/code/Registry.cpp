#include "code/Registry.h"

#include "support/Demangle.h"

#include <algorithm>

namespace hipshot {

Registry &Registry::get() {
  static Registry &Instance = *new Registry;
  return Instance;
}

Image &Registry::addLinked(std::string_view Bundle) {
  std::lock_guard Lock(Mutex);
  Image *&Known = ImagesByBundle[Bundle.data()];
  if (Known) {
    ++Images[Known].Additions;
    return *Known;
  }
  auto Added = std::make_unique<Image>(Bundle);
  Known = Added.get();
  Images[Known].Owned = std::move(Added);
  Images[Known].Bundle = Bundle.data();
  return *Known;
}

Image &Registry::addModule(std::unique_ptr<Image> Module) {
  std::lock_guard Lock(Mutex);
  Image &Added = *Module;
  Images[&Added].Owned = std::move(Module);
  return Added;
}

void Registry::addKernel(Image &Home, const void *Handle,
                         KernelDescriptor &Descriptor) {
  Kernel &Added = Home.addKernel(Descriptor, Handle);
  // A profile also lists what was never launched, to tell that from stale.
  findRecorder(Descriptor.Name, Descriptor.LayoutHash);
  std::lock_guard Lock(Mutex);
  if (!Kernels.contains(Handle))
    bindKernelHandle(Handle, &Added);
  if (!Descriptor.RuntimeState)
    Descriptor.RuntimeState = &Added;
  Kernels.emplace(Handle, &Added);
  Images[&Home].Handles.push_back(Handle);
}

void Registry::removeKernels(const Image &Home, const void *Handle) {
  auto [Entry, End] = Kernels.equal_range(Handle);
  while (Entry != End) {
    Kernel *Each = Entry->second;
    if (&Each->home() != &Home) {
      ++Entry;
      continue;
    }
    if (Each->descriptor()->RuntimeState == Each)
      Each->descriptor()->RuntimeState = nullptr;
    Entry = Kernels.erase(Entry);
  }

  Entry = Kernels.lower_bound(Handle);
  bindKernelHandle(Handle, Entry != End ? Entry->second : nullptr);
  for (; Entry != End; ++Entry)
    if (void *&State = Entry->second->descriptor()->RuntimeState; !State)
      State = Entry->second;
}

void Registry::remove(Image &Doomed) {
  // Destroyed after the lock is released, since that waits for devices.
  Record Removed;
  std::lock_guard Lock(Mutex);
  if (--Images[&Doomed].Additions != 0)
    return;
  Removed = std::move(Images.extract(&Doomed).mapped());
  ImagesByBundle.erase(Removed.Bundle);
  for (const void *Handle : Removed.Handles)
    removeKernels(Doomed, Handle);
  for (const void *Shadow : Removed.Shadows) {
    auto [Entry, End] = Variables.equal_range(Shadow);
    Variables.erase(std::find_if(Entry, End, [&](const auto &Each) {
      return Each.second.first == &Doomed;
    }));
  }
}

void Registry::addVariable(Image &Home, const void *Shadow, std::string Name) {
  std::lock_guard Lock(Mutex);
  Variables.emplace(Shadow, std::pair(&Home, std::move(Name)));
  Images[&Home].Shadows.push_back(Shadow);
}

Status Registry::findVariable(Device &On, const void *Shadow,
                              VariableLocation &Result) {
  std::unique_lock Lock(Mutex);
  auto Entry = Variables.lower_bound(Shadow);
  if (Entry == Variables.end() || Entry->first != Shadow)
    return {Error::InvalidSymbol,
            "an address that is no device variable was used as a symbol; pass "
            "the __device__ or __constant__ variable itself"};
  const auto &[Home, Name] = Entry->second;
  Lock.unlock();
  Status Found = Home->findVariable(On, Name, Result);
  if (Found.code() != Error::NotFound)
    return Found;
  return {Error::InvalidSymbol,
          "the device code lacks the variable " + demangle(Name) +
              "; define it for the device as for the host"};
}

size_t Registry::countImages(std::string_view Architecture, BackendDevice *On) {
  std::lock_guard Lock(Mutex);
  return std::ranges::count_if(ImagesByBundle, [&](const auto &Each) {
    return Each.second->choose(Architecture, On) != nullptr;
  });
}

namespace {

/// Whether a device was preloaded since its last reset.
struct Preloading final : DeviceResource {
  explicit Preloading(Device &) {}
  void release(Device &) override { Done = false; }

  std::atomic<bool> Done = false;
};

} // namespace

void Registry::preload(Device &On) {
  constexpr size_t MostKernels = 128;
  std::atomic<bool> &Done = On.resource<Preloading>().Done;
  if (!On.traits().LoadsQuickly || Done || !On.mayLoadAhead() ||
      Done.exchange(true))
    return;
  std::lock_guard Lock(Mutex);
  if (Kernels.size() > MostKernels)
    return;
  for (const auto &[Handle, Each] : Kernels) {
    LoadedKernel *Loaded = nullptr;
    (void)Each->load(On, Loaded);
  }
}

Status findVariable(Device &On, const void *Shadow, VariableLocation &Result) {
  std::optional<Allocation> Managed = findAllocation(Shadow);
  if (!Managed || Managed->Kind != MemoryKind::Variable ||
      Managed->HostBase != Shadow)
    return Registry::get().findVariable(On, Shadow, Result);
  Result = {Managed->Base, Managed->Size};
  return {};
}

} // namespace hipshot
