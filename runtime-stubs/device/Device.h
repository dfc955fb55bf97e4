// One device. The layers above attach what they hold of it as resources.
// Thread-safe, except that nothing else may use the device during reset().
#pragma once

#include "device/Activity.h"

#include <atomic>
#include <optional>

namespace hipshot {

inline constexpr size_t MaxDevices = 64;

class Device;

/// Holds something of a device, and is told when to give it up.
class DeviceResource {
public:
  /// Submits the work that it holds back.
  virtual void flush(Device &) {}
  /// The program asks to wait for the device. A failure refuses that.
  virtual Status permitWait(Device &) { return {}; }
  /// Memory has run short: frees what it keeps only to save time, and returns
  /// whether there was any. The caller may hold any lock but its own.
  virtual bool giveBackMemory(Device &) { return false; }
  /// The device is idle and about to lose code: drops what refers to kernels.
  virtual void releaseCode(Device &) {}
  /// The device is being reset, and every resource has released code. Resources
  /// are released in no fixed order.
  virtual void release(Device &) {}

protected:
  ~DeviceResource() = default;
};

/// What the process chose for all of its devices.
struct DeviceSettings {
  /// The backend's.
  std::string_view Architecture;
  /// From HIP_LAUNCH_BLOCKING and HIPSHOT_BATCH.
  bool LaunchesBlock = false, MayGather = false;
  /// From HIPSHOT_BATCH_TRANSFERS, HIPSHOT_REUSE and HIPSHOT_COPY_THREADS.
  bool MayGatherTransfers = false, MayReuse = false;
  std::optional<unsigned> CopyThreads;
  /// From HIPSHOT_QUICK_WAITS, and only where it MayGather.
  bool MayShortenWaits = false;
};

class Device {
public:
  /// Only while the runtime starts. Devices are never destroyed.
  static Device &add(std::unique_ptr<BackendDevice> Driver,
                     const DeviceSettings &Settings);
  static std::span<Device *const> all();

  int index() const { return Index; }
  const DeviceInfo &info() const { return Driver->Info; }
  const BackendTraits &traits() const { return Driver->Traits; }
  const DeviceSettings &settings() const { return Settings; }
  /// For what needs no bookkeeping: memory use, limits, peers, graphs.
  BackendDevice &backend() const { return *Driver; }
  Activity &activity() { return Log; }

  /// The device's one T, a DeviceResource made from a Device &. It is attached
  /// on first use and never destroyed. Takes no lock.
  template <class T> T &resource();

  /// A device that was never given work is not started just to wait for it.
  void noteUse() { InUse = true; }
  bool isInUse() const { return InUse; }
  /// From now on a reset leaves the driver's own state alone.
  void keepDriverState() { KeepsDriverState = true; }

  /// Submits every stream's gathered launches.
  void flush();
  /// Prints the failure of a launch whose call has returned, and keeps it for
  /// the next wait.
  void defer(const Status &Failure);
  /// Ends a wait: Waited if it failed, or else any deferred failure.
  Status finishWait(Status Waited);
  /// Waits for all work. Unlike synchronize(), it leaves captures alone.
  Status drain();
  Status synchronize();
  /// Whether all work so far is known to be done. Does not wait.
  bool isIdle();
  /// Loading code waits for queued work, which may be waiting for this thread.
  /// So code that is not needed yet is loaded only if there is none.
  bool mayLoadAhead();
  /// How many times it has been waited for.
  uint64_t waits() const { return Log.waits(); }
  /// Waits, and drops whatever refers to kernels that are about to be unloaded.
  void releaseCode();
  /// Waits, then releases every resource.
  Status reset();
  /// Changes at each reset, when backend objects made earlier become invalid.
  uint64_t generation() const { return Generation; }

  Status setLimit(Limit Which, size_t Value);
  Status setPeerAccess(Device &Peer, bool Enable);
  /// A driver's graph keeps the limits and kernel attributes that it was built
  /// with, so one is only used while this stays the same.
  uint64_t settingsEpoch() const { return SettingsEpoch; }
  void noteSettingChanged() { ++SettingsEpoch; }

  /// From hipSetDeviceFlags.
  std::atomic<unsigned> Flags = 0;

private:
  struct Attachment {
    DeviceResource &Resource;
    const Attachment *Next;
  };

  Device(int Index, std::unique_ptr<BackendDevice> Driver,
         const DeviceSettings &Settings);
  void attach(DeviceResource &Resource);
  void tell(void (DeviceResource::*Notice)(Device &));
  bool makeRoom();

  int Index;
  std::unique_ptr<BackendDevice> Driver;
  DeviceSettings Settings;
  std::atomic<const Attachment *> Resources = nullptr;
  std::atomic<uint64_t> Generation = 0, SettingsEpoch = 0;
  std::atomic<bool> InUse = false, KeepsDriverState = false;
  std::atomic<Error> Deferred = Error::None;
  Activity Log;
};

template <class T> T &Device::resource() {
  static constinit std::atomic<T *> Made[MaxDevices];
  T *Own = Made[Index].load(std::memory_order_acquire);
  if (Own) [[likely]]
    return *Own;
  // Attached before it is published. One that loses the race stays empty.
  T *Added = new T(*this);
  attach(*Added);
  return Made[Index].compare_exchange_strong(Own, Added) ? *Added : *Own;
}

} // namespace hipshot
