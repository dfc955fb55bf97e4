// A kernel as the program names it, and as one device has loaded it.
// Thread-safe. Both are owned by the kernel's image.
#pragma once

#include "core/Runtime.h"
#include "core/TableGuard.h"

#include <atomic>

namespace hipshot {

class Image;

class LoadedKernel {
public:
  LoadedKernel(const Device &Owner, const KernelFacts &Facts, bool HasLayout,
               std::vector<void *> Variables);
  Status findEntries(BackendModule &Module);

  /// For an image without facts: a name, and unknown effects.
  const KernelFacts &facts() const { return Facts; }
  bool hasLayout() const { return HasLayout; }
  /// Where each of facts().Variables lies on this device.
  std::span<void *const> variableAddresses() const { return Variables; }
  FunctionInfo info() const;
  BackendFunction &general() const { return *General; }
  /// Null if there is none.
  BackendFunction *variant() const { return Variant.get(); }

  /// Whether the driver has ever taken a launch of this entry point.
  std::atomic<bool> &launched(const BackendFunction *Entry) {
    return Launched[Entry != General.get()];
  }

  Status allowDynamicShared(size_t Bytes);

  /// Checks the launch, and chooses the entry point. The choice holds while
  /// allocationEpoch() stays as it was before the call.
  Status prepare(const Launch &Work, Dispatch &Result);
  /// Why Work runs the entry point that it does, in words for the user.
  std::string explainEntry(const Dispatch &Work) const;

private:
  Status check(const Launch &Work);
  Status refuse(Error Code, const std::string &Why) const;

  const DeviceInfo &Limits;
  const KernelFacts &Facts;
  bool HasLayout;
  std::vector<void *> Variables;
  FunctionInfo Info;
  std::unique_ptr<BackendFunction> General, Variant;
  std::atomic<size_t> DynamicSharedLimit = 0;
  std::atomic<bool> Launched[2];
  uint64_t VariantBlockThreads = 0;
  std::optional<TableGuard> Guard;
};

class Kernel {
public:
  /// A module's kernel has no descriptor, and is its own handle.
  Kernel(Image &Home, std::string Name, KernelDescriptor *Descriptor,
         const void *Handle);

  /// What findKernel knows it by.
  const void *handle() const { return Handle; }
  Image &home() const { return Home; }
  KernelDescriptor *descriptor() const { return Descriptor; }
  /// The mangled name.
  const std::string &name() const { return Name; }

  /// Loads the image on first use. The result lasts until On is reset.
  Status load(Device &On, LoadedKernel *&Result);
  void forget(const Device &On);

  /// Packs one pointer per argument into Block, of MaxBlockSize bytes.
  Status pack(Device &On, void *const *Arguments, void *Block, uint32_t &Size);

private:
  Image &Home;
  std::string Name;
  KernelDescriptor *Descriptor;
  const void *Handle;
  std::atomic<LoadedKernel *> Loaded[MaxDevices];
};

/// Handle is a `&kernel`, or a Kernel's own address, as a module gives out.
/// Takes no lock.
Status findKernel(const void *Handle, Kernel *&Result);
/// A null Target unbinds it.
void bindKernelHandle(const void *Handle, Kernel *Target);

/// Chains what may safely be chained in a graph whose dispatches are
/// unchained, where the device can. Holds as long as prepare()'s choice does.
void chainDispatches(Device &On, std::span<GraphStep> Steps);

std::string demangle(const std::string &Name);

} // namespace hipshot
