// A kernel as one device has loaded it. Thread-safe. Owned by its image.
#pragma once

#include "code/TableGuard.h"
#include "device/Device.h"

#include <atomic>

namespace hipshot {

class Kernel;

/// A launch as the program asked for it.
struct Launch {
  Kernel *Callee = nullptr;
  LaunchShape Shape;
  const void *Arguments = nullptr;
  uint32_t ArgumentBytes = 0;
};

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

} // namespace hipshot
