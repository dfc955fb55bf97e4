#include "core/gather/Gatherer.h"

#include "core/Device.h"
#include "core/gather/Hash.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace hipshot::gather {

/// About what a direct launch costs, and the least that gathering saves of it.
static constexpr Time DirectCost = 4us, LeastSaving = 1500ns;
static constexpr Time LongestHold = 32us;
/// Runs start this short and double, so that the device has work while the
/// longer ones are patched.
static constexpr size_t FirstRun = 8;

Gatherer::Gatherer(Device &On, Channel &To, bool FollowsNullStream,
                   std::atomic<Time> &HeldSince)
    : On(On), To(To), FollowsNullStream(FollowsNullStream),
      HeldSince(HeldSince), Chain(On), Graphs(On, To) {}

Time Gatherer::allowance() const {
  return std::min<Time>(LongestHold, DirectCost + LeastSaving * Position);
}

uint64_t Gatherer::placeInBurst() const {
  return mix(reinterpret_cast<uintptr_t>(Held.launches().back().Entry),
             Position + Held.size());
}

bool Gatherer::shouldHold() {
  size_t Count = Held.size();
  if (Position == 0 || Held.isFull() ||
      Count >= std::max(FirstRun, std::bit_ceil(Position)))
    return false;

  // Deciding only whether to double the run keeps its length repeatable.
  if (std::has_single_bit(Count)) {
    Time Now = now(), Elapsed = Now - LastSubmission;
    uint64_t *Pause = std::exchange(ExpectedPause, nullptr);
    if (Count == 1 && Elapsed > LongestHold)
      Position = 0;
    if (2 * Elapsed > allowance())
      return false;
    if (Pause)
      *Pause = 0;
    if (Count == 1)
      HeldSince.store(Now, std::memory_order_release);
  }

  uint64_t *Pause = std::ranges::find(Pauses, placeInBurst());
  if (Pause == std::end(Pauses))
    return true;
  ExpectedPause = Pause;
  return false;
}

/// Another library's work on the null stream must find ours already queued.
bool Gatherer::isShared() const {
  return FollowsNullStream && On.backend().hasOtherClients();
}

Status Gatherer::add(Dispatch Work, bool MayHold) {
  if (Held.size() == 0) {
    if (isShared())
      return To.send(Work);
    if (uint64_t Waits = On.waits(); std::exchange(DeviceWaits, Waits) != Waits)
      HIPSHOT_TRY(interrupt(/*StreamWillIdle=*/true));
  }
  Chain.follow(Work);
  Held.add(Work);
  // A kernel's first launch can fail for want of memory, and must say so now.
  if (shouldHold() && MayHold && Work.Callee->hasLaunched())
    return {};
  HIPSHOT_TRY(submit(/*MayLearn=*/true));
  Work.Callee->noteLaunched();
  return std::exchange(Unreported, {});
}

Status Gatherer::submit(bool MayLearn) {
  Status Result = Graphs.submit(Held.launches(), Position,
                                std::exchange(StreamIsIdle, false));
  HeldSince.store({}, std::memory_order_release);
  if (MayLearn)
    Graphs.learn();
  Position += Held.size();
  Held.clear();
  LastSubmission = now();
  return Result;
}

Status Gatherer::endBurst(bool MayLearn) {
  Status Result;
  if (Held.size() != 0) {
    if (now() - LastSubmission > allowance() + DirectCost)
      Pauses[NextPause++ % std::size(Pauses)] = placeInBurst();
    Result = submit(MayLearn);
  }
  Position = 0;
  ExpectedPause = nullptr;
  return Result;
}

Status Gatherer::flush() {
  HIPSHOT_TRY(endBurst(/*MayLearn=*/true));
  return std::exchange(Unreported, {});
}

Status Gatherer::interrupt(bool StreamWillIdle) {
  Status Result = flush();
  StreamIsIdle = StreamWillIdle;
  DeviceWaits = On.waits();
  Chain.restart(StreamWillIdle);
  return Result;
}

void Gatherer::expire() {
  // Building a graph here would make other streams' launches late.
  if (Status Result = endBurst(/*MayLearn=*/false); !Result.ok())
    Unreported = Result;
}

} // namespace hipshot::gather
