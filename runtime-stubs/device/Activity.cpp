#include "device/Activity.h"

namespace hipshot {

void Activity::noteChange(const std::shared_ptr<BackendStream> &Queue) {
  std::lock_guard Lock(Mutex);
  OnlyBusy = Busy ? nullptr : Queue;
  Busy = Busy ? several() : Queue.get();
}

void Activity::forget(const BackendStream &Idle) {
  std::lock_guard Lock(Mutex);
  if (Busy == &Idle) {
    Busy = nullptr;
    OnlyBusy.reset();
  }
}

Status Activity::wait(BackendDevice &Driver) {
  bool IsAlone =
      !Driver.Traits.NativeHandles && !IsShared && !Driver.hasOtherClients();
  std::unique_lock Lock(Mutex);
  Status Result;
  if (std::shared_ptr Only = OnlyBusy; Only && IsAlone && FullWaits == 0) {
    Lock.unlock();
    Result = Only->synchronize();
  } else {
    Busy = nullptr;
    OnlyBusy.reset();
    ++FullWaits;
    Lock.unlock();
    Result = Driver.synchronize();
    Lock.lock();
    --FullWaits;
  }
  ++Waits;
  return Result;
}

} // namespace hipshot
