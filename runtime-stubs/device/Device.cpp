#include "device/Device.h"

#include "check/Reports.h"

namespace hipshot {

static constinit Device *Devices[MaxDevices];
static constinit std::atomic<size_t> DeviceCount = 0;

Device::Device(int Index, std::unique_ptr<BackendDevice> Driver,
               const DeviceSettings &Settings)
    : Index(Index), Driver(std::move(Driver)), Settings(Settings) {
  this->Driver->Info.Index = Index;
  this->Driver->MayPoll = Settings.MayShortenWaits;
  this->Driver->MakeRoom = [this] { return makeRoom(); };
}

Device &Device::add(std::unique_ptr<BackendDevice> Driver,
                    const DeviceSettings &Settings) {
  Devices[DeviceCount] = new Device(DeviceCount, std::move(Driver), Settings);
  return *Devices[DeviceCount++];
}

std::span<Device *const> Device::all() { return {Devices, DeviceCount}; }

void Device::attach(DeviceResource &Resource) {
  auto *Added = new Attachment{Resource, Resources};
  while (!Resources.compare_exchange_weak(Added->Next, Added))
    ;
}

void Device::tell(void (DeviceResource::*Notice)(Device &)) {
  for (const Attachment *Each = Resources; Each; Each = Each->Next)
    (Each->Resource.*Notice)(*this);
}

bool Device::makeRoom() {
  bool Freed = false;
  for (const Attachment *Each = Resources; Each; Each = Each->Next)
    Freed |= Each->Resource.giveBackMemory(*this);
  return Freed;
}

void Device::flush() { tell(&DeviceResource::flush); }

void Device::defer(const Status &Failure) {
  Failure.print();
  if (!Failure.ok())
    Deferred = Failure.code();
}

Status Device::finishWait(Status Waited) {
  if (checker::isOn() && Waited.code() != Error::NotReady) [[unlikely]]
    if (Status Found = checker::takeFailure(); Waited.ok())
      Waited = Found;
  if (!Waited.ok() || Deferred == Error::None) [[likely]]
    return Waited;
  return Deferred.exchange(Error::None);
}

Status Device::drain() {
  if (!InUse)
    return {};
  flush();
  return finishWait(Log.wait(*Driver, Settings.MayShortenWaits));
}

Status Device::synchronize() {
  for (const Attachment *Each = Resources; Each; Each = Each->Next)
    HIPSHOT_TRY(Each->Resource.permitWait(*this));
  // Another library may have queued work, though the program has not.
  InUse = true;
  return drain();
}

bool Device::isIdle() {
  flush();
  return Log.isIdle(*Driver);
}

bool Device::mayLoadAhead() {
  flush();
  return Log.isSettled();
}

Status Device::setLimit(Limit Which, size_t Value) {
  flush();
  HIPSHOT_TRY(Driver->setLimit(Which, Value));
  noteSettingChanged();
  return {};
}

Status Device::setPeerAccess(Device &Peer, bool Enable) {
  flush();
  HIPSHOT_TRY(Driver->setPeerAccess(Peer.backend(), Enable));
  noteSettingChanged();
  return {};
}

void Device::releaseCode() {
  drain().print();
  tell(&DeviceResource::releaseCode);
}

Status Device::reset() {
  // A fault is what a reset is there to clear, so it does not stop one.
  releaseCode();
  ++Generation;
  tell(&DeviceResource::release);
  Log.setShared(false);
  Flags = 0;
  if (KeepsDriverState)
    return {};
  InUse = false;
  return Driver->reset();
}

} // namespace hipshot
