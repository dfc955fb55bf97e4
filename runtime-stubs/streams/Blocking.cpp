#include "streams/Blocking.h"

#include "memory/Allocations.h"
#include "streams/Staging.h"
#include "streams/StreamSet.h"

namespace hipshot {

/// Null unless Address is in memory that the host cannot see.
static Device *keeperOf(const void *Address) {
  std::optional<Allocation> Block = findAllocation(Address);
  return Block && !Block->HostBase ? Block->Owner : nullptr;
}

/// Whether only later work on the stream's device can see the memory change.
static bool mayReturnEarly(const Stream &On, const void *Address) {
  if (place(reinterpret_cast<uintptr_t>(Address)).Inside.Keeper != &On.device())
    return false;
  std::optional<Allocation> Block = findAllocation(Address);
  return Block && !Block->IsSynchronous;
}

static Status waitForNullStream(Device &On) {
  Stream *Null = nullptr;
  HIPSHOT_TRY(streamsOf(On).nullStream(Null));
  return Null->synchronize();
}

Status copyBlocking(Stream &On, const Copy &Work) {
  Device *Target = keeperOf(Work.To), *Source = keeperOf(Work.From);
  for (Device *Side : {Target, Source})
    if (Target && Source && Side != &On.device())
      HIPSHOT_TRY(waitForNullStream(*Side));
  HIPSHOT_TRY(copyOrStage(On, Work, /*WillWait=*/true));
  return mayReturnEarly(On, Work.To) && mayReturnEarly(On, Work.From)
             ? Status()
             : On.synchronize();
}

Status finishBlockingFill(Stream &On, const void *To) {
  // As on AMD's runtime, a fill from inside an allocation waits too.
  bool IsFromStart = place(reinterpret_cast<uintptr_t>(To)).Inside.Base == To;
  return IsFromStart && mayReturnEarly(On, To) ? Status() : On.synchronize();
}

} // namespace hipshot
