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

bool Activity::notesAllWork(BackendDevice &Driver) const {
  return !Driver.Traits.NativeHandles && !IsShared && !Driver.hasOtherClients();
}

bool Activity::isIdle(BackendDevice &Driver) {
  if (!notesAllWork(Driver))
    return false;
  std::unique_lock Lock(Mutex);
  if (FullWaits != 0 || Busy == several())
    return false;
  std::shared_ptr Only = OnlyBusy;
  Lock.unlock();
  return !Only || Only->query().ok();
}

bool Activity::isSettled() {
  std::lock_guard Lock(Mutex);
  return FullWaits == 0 && (!Busy || (Busy != several() && Finished == Notes));
}

Status Activity::wait(BackendStream &Queue) {
  const uint64_t Before = Notes;
  HIPSHOT_TRY(Queue.synchronize());
  if (Busy == &Queue)
    Finished = Before;
  return {};
}

Status Activity::wait(BackendDevice &Driver, bool MaySkip) {
  bool IsAlone = notesAllWork(Driver);
  std::unique_lock Lock(Mutex);
  Status Result;
  if (std::shared_ptr Only = OnlyBusy; Only && IsAlone && FullWaits == 0) {
    Lock.unlock();
    if (!MaySkip || Finished != Notes)
      Result = wait(*Only);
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
