// Small fills and copies within a device, as launches of its backend's transfer
// kernel (docs/host-calls.md). Thread-safe.
#pragma once

#include "code/LoadedKernel.h"
#include "contract/Transfer.h"

namespace hipshot::gather {

class Transfers final : public DeviceResource {
public:
  explicit Transfers(Device &On);

  /// Loading code may wait for the device, so it is never done for a fill or
  /// copy. Only the first call after a reset that finds no queued work acts.
  void load();

  /// Work is within bounds. Gives nothing if it is better left to the driver.
  /// The result points to Arguments.
  std::optional<Dispatch> toLaunch(const Fill &Work,
                                   TransferArguments &Arguments) const;
  std::optional<Dispatch> toLaunch(const Copy &Work,
                                   TransferArguments &Arguments) const;

  void release(Device &) override;

private:
  bool isOwn(const void *Address) const;
  std::optional<Dispatch> divide(size_t Bytes,
                                 TransferArguments &Arguments) const;

  Device &On;
  ImageFacts Facts;
  std::atomic<bool> WasTried = false;
  std::unique_ptr<BackendModule> Module;
  std::unique_ptr<LoadedKernel> Kernel;
  /// Set once those are complete.
  std::atomic<EntryPoint *> Entry = nullptr;
};

} // namespace hipshot::gather
