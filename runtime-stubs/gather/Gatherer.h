// Decides how long one stream's launches are held, so that they can be
// submitted together (docs/launch-speed.md). Used under the stream's lock.
//
// A burst's first launch goes at once. Later ones are held for about as long as
// submitting the earlier ones singly would have taken, so the device is not
// left waiting for work that it would otherwise have had.
#pragma once

#include "gather/Batch.h"
#include "gather/GraphCache.h"
#include "plan/ChainRule.h"

namespace hipshot::gather {

class Gatherer {
public:
  /// HeldSince is kept at the time of the oldest held launch, or zero.
  Gatherer(Device &On, Channel &To, bool FollowsNullStream,
           std::atomic<Time> &HeldSince);

  /// MayHold is whether something will flush in time if no call does.
  Status add(Dispatch Work, bool MayHold);
  /// Whether the last launch closely followed another.
  bool isInBurst() const { return Position + Held.size() > 1; }
  /// Whether the stream's last work was a launch that could be gathered, with
  /// no wait since.
  bool followsLaunch() const {
    return FollowsLaunch && DeviceWaits == On.waits();
  }
  Time lastSubmission() const { return LastSubmission; }

  /// Submits what is held, and ends the burst. The device keeps any failure.
  void flush(bool MayLearn = true);
  /// The same, before work of another kind or a wait.
  void interrupt(bool StreamWillIdle);

private:
  bool shouldHold();
  Time allowance() const;
  uint64_t placeInBurst() const;
  bool isShared() const;
  Status submit(bool MayLearn);

  Device &On;
  Channel &To;
  bool FollowsNullStream;
  std::atomic<Time> &HeldSince;

  /// How many launches of this burst have been submitted.
  size_t Position = 0;
  Time LastSubmission{};
  bool StreamIsIdle = true, FollowsLaunch = false;
  uint64_t DeviceWaits = 0;

  /// Places after which the program went quiet, leaving launches held.
  uint64_t Pauses[4] = {};
  unsigned NextPause = 0;
  /// The pause that caused the last submission.
  uint64_t *ExpectedPause = nullptr;

  ChainRule Chain;
  GraphCache Graphs;
  Batch Held;
  /// Whether one of them may write what the host or another device can see.
  bool HoldsOutsideWrites = false;
};

} // namespace hipshot::gather
