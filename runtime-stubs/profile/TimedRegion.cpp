#include "profile/TimedRegion.h"

#include "device/Roster.h"
#include "streams/StreamSet.h"

namespace hipshot {

static Status mark(Stream &On, std::shared_ptr<BackendEvent> &Result) {
  if (On.capture())
    return {Error::CaptureUnsupported,
            "a region cannot be timed in a stream that is being captured; put "
            "it around the graph's launch"};
  std::shared_ptr<BackendEvent> Marker;
  HIPSHOT_TRY(createTimingEvent(On.device().backend(), Marker));
  HIPSHOT_TRY(On.mark(*Marker));
  Result = std::move(Marker);
  return {};
}

TimedRegion::TimedRegion(Stream &On, std::string Name)
    : Owner(On.device()), StreamHandle(On.handle()),
      Span{{std::move(Name), "region", {}}, Owner.index(), nullptr, {}, {}} {
  Roster<TimedRegion>::join(Owner, *this);
}

TimedRegion::~TimedRegion() { Roster<TimedRegion>::leave(Owner, *this); }

Status TimedRegion::start(Stream &On, std::string Name,
                          std::unique_ptr<TimedRegion> &Result) {
  if (Trace *Active = Trace::active())
    HIPSHOT_TRY(Active->startClock(On.device()));
  Result.reset(new TimedRegion(On, std::move(Name)));
  return mark(On, Result->Span.Start);
}

Status TimedRegion::stop() {
  std::lock_guard Guard(Lock);
  if (Span.End)
    return {Error::IllegalState,
            "a region was stopped twice; start a new one for each measurement"};
  Stream *On = streamsOf(Owner).findOwnStream(StreamHandle);
  if (!On || !Span.Start)
    return {Error::InvalidHandle,
            "a region's stream no longer exists; stop the region first"};
  HIPSHOT_TRY(mark(*On, Span.End));
  if (Trace *Active = Trace::active())
    Active->add(Span);
  return {};
}

Status TimedRegion::milliseconds(float &Result) {
  std::lock_guard Guard(Lock);
  if (!Span.End)
    return {Error::IllegalState,
            "a region has no time; stop it first, and read it before the "
            "device is reset"};
  HIPSHOT_TRY(Span.End->synchronize());
  return Span.End->millisecondsSince(*Span.Start, Result);
}

void TimedRegion::release(Device &) {
  std::lock_guard Guard(Lock);
  Span.Start.reset();
  Span.End.reset();
}

} // namespace hipshot
