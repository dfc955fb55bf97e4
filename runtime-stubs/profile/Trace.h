// Writes the trace that HIPSHOT_TRACE asks for (docs/profiling.md). It never
// waits for the program's work: finished spans are written as new ones come.
// Thread-safe.
#pragma once

#include "profile/DeviceClock.h"
#include "profile/TraceFile.h"
#include "profile/TraceLabel.h"

#include <deque>
#include <map>
#include <mutex>

namespace hipshot {

class Device;

/// Work between two events.
struct TraceSpan {
  TraceLabel Label;
  int Device = 0;
  /// Null for a region, which may overlap others and so gets its own track.
  const Stream *Track = nullptr;
  std::shared_ptr<BackendEvent> Start, End;
};

class Trace final : public Tracer {
public:
  /// Beyond this many unfinished spans, work is listed without device times.
  static constexpr size_t MaxPending = 32768;

  Status open(std::string Path) { return File.open(std::move(Path)); }

  /// Comes before a span's events are recorded on the device.
  Status startClock(Device &On);
  /// Both of the span's events have been recorded, or it has none.
  void add(TraceSpan Span);

  void *begin(Stream &On, BackendStream &Queue,
              const Submission &Work) override;
  void end(void *Token, BackendStream &Queue) override;
  void releaseDevice(int Index) override;
  void finish() override;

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
  std::map<std::pair<int, const Stream *>, Track> Tracks;
  size_t PendingCount = 0;
  uint64_t AddedCount = 0, RegionCount = 0;
  bool Exiting = false;
};

} // namespace hipshot
