#include "gather/Gatherer.h"

#include "device/Device.h"
#include "gather/Hash.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace hipshot::gather {

static constexpr Time LongestHold = 24us;
/// Runs start this short and double, so that the device has work while the
/// longer ones are patched.
static constexpr size_t FirstRun = 8;

Gatherer::Gatherer(Device &On, Channel &To, bool FollowsNullStream,
                   std::atomic<Time> &HeldSince)
    : On(On), To(To), FollowsNullStream(FollowsNullStream),
      HeldSince(HeldSince), Chain(On), Graphs(On, To) {}

Time Gatherer::allowance() const {
  const GatherCosts &Costs = On.traits().Costs;
  return std::min<Time>(LongestHold,
                        Costs.DirectLaunch + Costs.LeastSaving * Position);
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
  // An entry point's first launch can fail for want of memory, and must say so.
  std::atomic<bool> &Launched = Work.Callee->WasLaunched;
  bool IsFirst = !Launched.load(std::memory_order_relaxed);
  if (IsFirst)
    flush();
  if (Held.size() == 0) {
    if (DeviceWaits != On.waits())
      interrupt(/*StreamWillIdle=*/true);
    if (!StreamIsIdle && isShared()) {
      Chain.restart(/*StreamIsIdle=*/false);
      FollowsLaunch = false;
      return To.send(Work);
    }
  }

  const ChainRule::Reach &Reach = Chain.follow(Work);
  // Unlike a stream, a graph shows a kernel's writes to the host only at its
  // end.
  if (HoldsOutsideWrites && Reach.MaySignal)
    On.defer(submit(/*MayLearn=*/true));
  HoldsOutsideWrites |= !Reach.WritesOnlyHere;
  Held.add(Work);
  FollowsLaunch = true;
  if (shouldHold() && MayHold)
    return {};
  bool IsAlone = Held.size() == 1;
  Status Result = submit(/*MayLearn=*/true);
  if (IsFirst && Result.ok())
    Launched = true;
  if (IsAlone)
    return Result;
  On.defer(Result);
  return {};
}

Status Gatherer::submit(bool MayLearn) {
  Status Result = Graphs.submit(Held.launches(), Position,
                                std::exchange(StreamIsIdle, false));
  HeldSince.store({}, std::memory_order_release);
  FollowsLaunch &= Result.ok();
  if (MayLearn)
    Graphs.learn();
  Position += Held.size();
  Held.clear();
  HoldsOutsideWrites = false;
  LastSubmission = now();
  return Result;
}

void Gatherer::flush(bool MayLearn) {
  if (Held.size() != 0) {
    if (now() - LastSubmission > allowance() + On.traits().Costs.DirectLaunch)
      Pauses[NextPause++ % std::size(Pauses)] = placeInBurst();
    On.defer(submit(MayLearn));
  }
  Position = 0;
  ExpectedPause = nullptr;
}

void Gatherer::interrupt(bool StreamWillIdle) {
  flush();
  StreamIsIdle = StreamWillIdle;
  FollowsLaunch = false;
  DeviceWaits = On.waits();
  Chain.restart(StreamWillIdle);
}

} // namespace hipshot::gather
