// Writes the trace that HIPSHOT_TRACE asks for (docs/profiling.md). It never
// waits for the program's work: finished spans are written as new ones come.
// Thread-safe.
#pragma once

#include "device/Device.h"
#include "trace/DeviceClock.h"
#include "trace/TraceFile.h"
#include "trace/TraceLabel.h"

#include <deque>
#include <map>
#include <mutex>

namespace hipshot {

/// The row of a trace that shows one stream.
struct TraceTrack {
  StreamKind Kind;
};

/// Work between two events.
struct TraceSpan {
  TraceLabel Label;
  int Device = 0;
  /// Null for a region, which may overlap others and so gets its own track.
  const TraceTrack *Track = nullptr;
  std::shared_ptr<BackendEvent> Start, End;
};

class Trace final : public DeviceResource {
public:
  /// Opens the trace, if the environment asks for one, as the runtime starts.
  static void start();
  /// Null unless a trace is being written.
  static Trace *active();

  /// Beyond this many unfinished spans, work is listed without device times.
  static constexpr size_t MaxPending = 32768;

  /// Comes before a span's events are recorded on the device.
  Status startClock(Device &On);
  /// Both of the span's events have been recorded, or it has none.
  void add(TraceSpan Span);

  // These two go around a submission to Queue, with its stream locked.
  TraceSpan begin(Device &On, const TraceTrack &Track, BackendStream &Queue,
                  const Submission &Work);
  void end(TraceSpan Span, BackendStream &Queue);

  void release(Device &On) override;
  /// The process is exiting and every device is idle.
  void finish();

private:
  struct Track {
    uint64_t Number = 0;
    int64_t BusyUntil = 0;
    std::deque<TraceSpan> Pending;
  };

  Track &trackOf(const TraceSpan &Span);
  JsonObject event(const char *Phase, const TraceSpan &Span, const Track &On,
                   int64_t Time) const;
  void write(const TraceSpan &Span, Track &On);
  void writeFinished();

  const int64_t Origin = hostNanoseconds();
  std::mutex Lock;
  TraceFile File;
  std::map<int, DeviceClock> Clocks;
  std::map<std::pair<int, const TraceTrack *>, Track> Tracks;
  size_t PendingCount = 0;
  uint64_t AddedCount = 0, RegionCount = 0;
  bool Exiting = false;
};

} // namespace hipshot
