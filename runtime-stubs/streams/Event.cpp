#include "streams/Event.h"

#include "device/Device.h"
#include "support/HandleTable.h"

namespace hipshot {

Status findEvent(void *Handle, Event *&Result) {
  Result = HandleTable<Event>::find(Handle);
  return Result ? Error::None : Error::InvalidHandle;
}

Event::Event(Device &Owner, EventOptions Options,
             std::unique_ptr<BackendEvent> Marker)
    : Owner(Owner), Options(Options), Driver(std::move(Marker)),
      Handle(Owner.traits().NativeHandles ? Driver->nativeHandle() : this),
      HasOneSource(!Owner.traits().NativeHandles && !Options.Exportable) {
  HandleTable<Event>::set(Handle, this);
}

Event::~Event() { HandleTable<Event>::set(Handle, nullptr); }

bool Event::isRecorded() const {
  // Another library that holds the driver's handle may have recorded it, or
  // another process.
  return Recorded || Owner.traits().NativeHandles || Options.Exportable;
}

Status Event::query() {
  if (Captured)
    return Error::CapturedEvent;
  return isRecorded() ? Driver->query() : Status();
}

Status Event::synchronize() {
  if (Captured)
    return Error::CapturedEvent;
  return isRecorded() ? Owner.finishWait(Driver->synchronize()) : Status();
}

Status Event::share(SharedHandle &Result) {
  if (Options.Exportable)
    return Driver->share(Result);
  return {Error::InvalidHandle,
          "an event was not shared; create it with hipEventInterprocess"};
}

Status Event::millisecondsSince(Event &Start, float &Result) {
  for (Event *Each : {&Start, this})
    if (!Each->Captured && (!Each->isRecorded() || !Each->Options.Timing))
      return Error::InvalidHandle;
  HIPSHOT_TRY(Start.query());
  HIPSHOT_TRY(query());
  if (&Start.Owner != &Owner)
    return Error::InvalidHandle;
  return Driver->millisecondsSince(*Start.Driver, Result);
}

} // namespace hipshot
