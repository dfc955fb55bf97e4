#include "trace/DeviceClock.h"

#include <chrono>
#include <cmath>

namespace hipshot {

/// Drivers give intervals as floats, which up to here resolve 30 ns or less.
static constexpr float MaxMillisecondsFromAnchor = 500;

int64_t hostNanoseconds() {
  return std::chrono::steady_clock::now().time_since_epoch() /
         std::chrono::nanoseconds(1);
}

Status createTimingEvent(BackendDevice &Source,
                         std::shared_ptr<BackendEvent> &Result) {
  std::unique_ptr<BackendEvent> Made;
  HIPSHOT_TRY(Source.createEvent({}, Made));
  Result = std::move(Made);
  return {};
}

Status DeviceClock::start(BackendDevice &Source) {
  // A stream of its own, so that this waits for none of the program's work.
  std::unique_ptr<BackendStream> Idle;
  HIPSHOT_TRY(Source.createStream(StreamKind::NonBlocking, 0, Idle));
  // The two clocks differ by as much as the wait took, which on a busy machine
  // can be milliseconds.
  constexpr int64_t ShortWait = 200'000;
  int64_t Shortest = INT64_MAX;
  for (int Try = 0; Try != 8 && Shortest > ShortWait; ++Try) {
    std::shared_ptr<BackendEvent> Marker;
    HIPSHOT_TRY(createTimingEvent(Source, Marker));
    int64_t Before = hostNanoseconds();
    HIPSHOT_TRY(Idle->record(*Marker));
    HIPSHOT_TRY(Idle->synchronize());
    if (int64_t After = hostNanoseconds(); After - Before < Shortest) {
      Shortest = After - Before;
      AnchorTime = After;
      Anchor = std::move(Marker);
    }
  }
  return {};
}

Status DeviceClock::read(const std::shared_ptr<BackendEvent> &Marker,
                         int64_t &Nanoseconds) {
  float Milliseconds;
  HIPSHOT_TRY(Marker->millisecondsSince(*Anchor, Milliseconds));
  Nanoseconds = AnchorTime + std::llround(1e6 * Milliseconds);
  if (Milliseconds > MaxMillisecondsFromAnchor) {
    Anchor = Marker;
    AnchorTime = Nanoseconds;
  }
  return {};
}

} // namespace hipshot
