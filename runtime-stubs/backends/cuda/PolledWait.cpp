#include "backends/cuda/PolledWait.h"

#include "backends/cuda/Driver.h"

#include <sys/mman.h>
#include <unistd.h>

namespace hipshot::cuda {

void PolledWait::setUp() {
  // Otherwise only the driver's wait gives managed memory back to the host.
  const DeviceInfo &Info = Owner.user().Info;
  if (WasSetUp.exchange(true) || !Owner.user().MayPoll || !Info.StreamValues ||
      !Info.ConcurrentManagedAccess)
    return;
  const size_t Page = getpagesize();
  if (!Word) {
    void *Mapping = mmap(nullptr, Page, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (Mapping == MAP_FAILED)
      return;
    // After a fork, a write could otherwise move the page from under the
    // device.
    madvise(Mapping, Page, MADV_DONTFORK);
    Word = new (Mapping) std::atomic<uint64_t>;
  }
  if (void *Mapped = nullptr;
      Owner.user().registerHost(Word, Page, Mapped).ok())
    WordOnDevice = Mapped;
}

void PolledWait::stop() {
  IsStopped = true;
  (void)submit([] { return Status(); });
}

void PolledWait::reset() {
  if (WordOnDevice.exchange(nullptr))
    (void)Owner.user().release(MemoryKind::Registered, Word);
  WasSetUp = IsStopped = false;
}

Status PolledWait::waitInDriver(StreamHandle Stream) {
  return Owner.call(cuStreamSynchronize, Stream);
}

bool PolledWait::confirmUnless(const Habit *Spared) {
  if (!Unconfirmed) [[likely]]
    return false;
  // Other threads' work waits here, so that this wait does not cover it.
  std::lock_guard Lock(Mutex);
  const Habit *Polled = Unconfirmed;
  if (Polled && Polled != Spared && !hasOtherClients())
    (void)waitInDriver(UnconfirmedStream);
  Unconfirmed = nullptr;
  return Polled && Polled == Spared;
}

/// The write directly follows the launch, so it orders no other work anew.
void PolledWait::noteLoneLaunch(StreamHandle Stream, Habit &Own, uint64_t End) {
  Own.Lone = End;
  if (Own.Trips >= TripsBeforePolling && WordOnDevice && !IsStopped &&
      !hasOtherClients() &&
      Owner.call(cuStreamWriteValue64, Stream, WordOnDevice.load(), End, 0)
          .ok())
    Own.Written = End;
}

/// A kernel that faults leaves the word as it was, but another stream's may
/// have failed since it was written.
bool PolledWait::poll(uint64_t Value) const {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds Patience(100);
  if (hasOtherClients() || !Owner.user().checkFault().ok())
    return false;
  for (const auto End = Clock::now() + Patience; Clock::now() < End;)
    if (*Word == Value)
      return true;
  return false;
}

bool PolledWait::leaveUnconfirmed(StreamHandle Stream, const Habit &Own,
                                  uint64_t Now) {
  std::lock_guard Lock(Mutex);
  if (Unconfirmed)
    return false;
  UnconfirmedStream = Stream;
  Unconfirmed = &Own;
  // A submission either finds Unconfirmed set, or is seen here.
  if (Ticks != Now)
    Unconfirmed = nullptr;
  return Unconfirmed;
}

Status PolledWait::synchronize(StreamHandle Stream, Habit &Own) {
  const uint64_t Now = Ticks;
  if (Now == Own.Awaited)
    return waitInDriver(Stream);
  const bool WasWritten = Own.Written == Now;
  const bool IsLate = WasWritten && *Word == Now;
  const bool WasPolled =
      WasWritten && poll(Now) && leaveUnconfirmed(Stream, Own, Now);
  // The write repays its cost only to a thread that is waiting for it.
  const bool IsTrip = WasWritten ? WasPolled && !IsLate : Own.Lone == Now;
  Own.Trips = IsTrip ? std::min(Own.Trips + 1, TripsBeforePolling) : 0;
  if (!WasPolled)
    HIPSHOT_TRY(waitInDriver(Stream));
  Own.Awaited = Now;
  return {};
}

} // namespace hipshot::cuda
