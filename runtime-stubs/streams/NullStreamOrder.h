// The null stream's implicit ordering with the blocking streams of a device.
// Thread-safe.
#pragma once

#include "contract/Backend.h"

#include <mutex>
#include <unordered_set>

namespace hipshot {

class Stream;

/// Either the null stream has the turn, or any number of blocking streams do.
/// A stream that has it submits with no further ordering, and passing it on
/// costs one wait for each stream that was used, so idle streams cost nothing.
class NullStreamOrder {
public:
  /// Orders Next after the work that it must follow and gives it the turn.
  /// Lock, on Next's mutex, is unlocked before and locked after.
  Status giveTurn(Stream &Next, std::unique_lock<std::mutex> &Lock);

  /// Notes that On's capture has begun or ended.
  void noteCapture(Stream &On, bool Begun);
  bool isBlockingStreamCaptured();
  /// Returns whether there were any.
  bool invalidateCaptures(bool BlockingOnly);

  void forget(Stream &Idle);
  void clear();

private:
  using Marks = std::vector<std::unique_ptr<BackendEvent>>;

  Status endTurn();

  std::mutex Mutex;
  std::vector<Stream *> Holders;
  /// The end of the previous turn's work, unless the driver orders it.
  Marks PreviousTurn;

  /// Keeps a capture from ending while it is being invalidated.
  std::mutex CaptureMutex;
  std::unordered_set<Stream *> Captured;
};

} // namespace hipshot
