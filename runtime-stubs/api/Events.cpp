#include "api/Entry.h"
#include "streams/StreamSet.h"

#include <bit>

using namespace hipshot;

static bool areValidFlags(unsigned Flags) {
  // Every event releases to the system, which covers each of these.
  constexpr unsigned Scopes = hipEventDisableSystemFence |
                              hipEventReleaseToDevice | hipEventReleaseToSystem;
  constexpr unsigned Known = Scopes | hipEventBlockingSync |
                             hipEventDisableTiming | hipEventInterprocess;
  if ((Flags & hipEventInterprocess) && !(Flags & hipEventDisableTiming))
    return false;
  return !(Flags & ~Known) && std::popcount(Flags & Scopes) <= 1;
}

hipError_t hipEventCreate(hipEvent_t *Handle) {
  return hipEventCreateWithFlags(Handle, hipEventDefault);
}

hipError_t hipEventCreateWithFlags(hipEvent_t *Handle, unsigned Flags) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Handle && areValidFlags(Flags)));
    Event *Created = nullptr;
    HIPSHOT_TRY(streamsOf(On).createEvent(
        {.Timing = !(Flags & hipEventDisableTiming),
         .BlockingWait = bool(Flags & hipEventBlockingSync),
         .Exportable =
             (Flags & hipEventInterprocess) && On.info().SharesWithProcesses},
        Created));
    return store(Handle, Created->handle());
  });
}

hipError_t hipEventDestroy(hipEvent_t Handle) {
  if (Event *Found = nullptr;
      followsAmd() && Handle && !findEvent(Handle, Found).ok())
    return finish(toError(hipErrorContextIsDestroyed));
  return withFound(findEvent, Handle, [](Event &Doomed) {
    streamsOf(Doomed.device()).destroy(Doomed);
    return Status();
  });
}

hipError_t hipEventRecord(hipEvent_t Handle, hipStream_t StreamHandle) {
  return withStream(StreamHandle, [&](Stream &On) {
    Event *Marker = nullptr;
    HIPSHOT_TRY(findEvent(Handle, Marker));
    return On.record(*Marker);
  });
}

hipError_t hipEventQuery(hipEvent_t Handle) {
  return withFound(findEvent, Handle,
                   [](Event &Marker) { return Marker.query(); });
}

hipError_t hipEventSynchronize(hipEvent_t Handle) {
  return withFound(findEvent, Handle,
                   [](Event &Marker) { return Marker.synchronize(); });
}

hipError_t hipEventElapsedTime(float *Milliseconds, hipEvent_t StartHandle,
                               hipEvent_t StopHandle) {
  if (!Milliseconds)
    return finish(Error::InvalidValue);
  return withFound(findEvent, StopHandle, [&](Event &Stop) {
    Event *Start = nullptr;
    HIPSHOT_TRY(findEvent(StartHandle, Start));
    return Stop.millisecondsSince(*Start, *Milliseconds);
  });
}
