// A kernel as one device has loaded it. Thread-safe. Owned by its image.
#pragma once

#include "code/EntryPoint.h"
#include "code/ProfileRecorder.h"
#include "device/Device.h"

#include <atomic>
#include <mutex>

namespace hipshot {

class Kernel;

/// A launch as the program asked for it.
struct Launch {
  Kernel *Callee = nullptr;
  LaunchShape Shape;
  const void *Arguments = nullptr;
  uint32_t ArgumentBytes = 0;
  LaunchAttributes Attributes = {};
};

class LoadedKernel {
public:
  LoadedKernel(Device &Owner, const KernelFacts &Facts, bool HasLayout,
               std::vector<void *> Variables);
  Status findEntries(BackendModule &Module);
  /// If the run is profiled. Call before any launch.
  void recordLaunches() {
    Recorder = findRecorder(Facts.Name, Facts.LayoutHash);
  }

  /// For an image without facts: a name, and unknown effects.
  const KernelFacts &facts() const { return Facts; }
  bool hasLayout() const { return HasLayout; }
  /// Where each of facts().Variables lies on this device.
  std::span<void *const> variableAddresses() const { return Variables; }
  FunctionInfo info() const;
  /// In order of preference, so the general one is the last.
  std::span<const std::unique_ptr<EntryPoint>> entries() const {
    return Entries;
  }
  EntryPoint &general() const { return *Entries.back(); }
  /// Storage is resized to hold the result.
  Footprint footprint(const void *Arguments, std::vector<Touch> &Storage) const;

  Status allowDynamicShared(size_t Bytes);
  /// How many such blocks one multiprocessor runs at once, or 0 if none fits.
  Status occupancy(int BlockThreads, size_t SharedBytes, int &Blocks);

  /// Checks the launch, and chooses the entry point. The choice holds while
  /// allocationEpoch() stays as it was before the call.
  Status prepare(const Launch &Work, Dispatch &Result);
  /// Why Work's entry point has tables, or has none, in words for the user.
  std::string explainEntry(const Dispatch &Work) const;
  /// Why it is not specialised. Empty if it is, or if no variant is.
  std::string explainUnspecialised(const Dispatch &Work) const;

private:
  /// The variant that assumes nothing but its tables, or null.
  EntryPoint *plainVariant() const;
  void withholdCostlyVariants();
  void record(const Launch &Work);
  Status check(const Launch &Work);
  Status checkResidence(const LaunchShape &Shape);
  Status refuse(Error Code, const std::string &Why) const;

  Device &Owner;
  const DeviceInfo &Limits;
  const KernelFacts &Facts;
  bool HasLayout;
  std::vector<void *> Variables;
  FunctionInfo Info;
  std::vector<std::unique_ptr<EntryPoint>> Entries;
  /// Why a specialised variant was left out of Entries, if one was.
  std::string_view Withheld;
  /// Null unless the run is profiled.
  KernelRecorder *Recorder = nullptr;
  /// Held to raise the limit, so that no thread lowers it under another.
  std::mutex LimitMutex;
  std::atomic<size_t> DynamicSharedLimit = 0;
};

} // namespace hipshot
