#include "trace/Trace.h"

#include "device/Roster.h"
#include "support/Environment.h"

#include <algorithm>
#include <unistd.h>

namespace hipshot {

/// How many spans are added between two looks for finished ones.
static constexpr uint64_t WriteInterval = 64;

/// Names a device or one of its tracks. Perfetto reserves process 0.
static JsonObject naming(const char *What, int Device, uint64_t Track,
                         const std::string &Name) {
  return JsonObject()
      .text("ph", "M")
      .text("name", What)
      .number("pid", Device + 1)
      .number("tid", Track)
      .raw("args", JsonObject().text("name", Name).str());
}

Status Trace::startClock(Device &On) {
  std::lock_guard Guard(Lock);
  const auto [Entry, IsNew] = Clocks.try_emplace(On.index());
  if (IsNew)
    File.add(
        naming("process_name", On.index(), 0,
               "Device " + std::to_string(On.index()) + ": " + On.info().Name));
  DeviceClock &Clock = Entry->second;
  return Clock.isStarted() ? Status() : Clock.start(On.backend());
}

Trace::Track &Trace::trackOf(const TraceSpan &Span) {
  Track &Found = Tracks[{Span.Device, Span.Track}];
  if (Found.Number == 0 && Span.Track) {
    // Above the numbers of the devices, with which Perfetto would pair it.
    Found.Number = 100 + Tracks.size();
    File.add(naming("thread_name", Span.Device, Found.Number,
                    Span.Track->Kind == StreamKind::Null ? "null stream"
                                                         : "stream"));
  }
  return Found;
}

JsonObject Trace::event(const char *Phase, const TraceSpan &Span,
                        const Track &On, int64_t Time) const {
  return JsonObject()
      .text("ph", Phase)
      .text("name", Span.Label.Name)
      .text("cat", Span.Label.Category)
      .number("pid", Span.Device + 1)
      .number("tid", On.Number)
      .time("ts", std::max(Time, Origin) - Origin)
      .raw("args", Span.Label.Details.str());
}

void Trace::write(const TraceSpan &Span, Track &On) {
  DeviceClock &Clock = Clocks[Span.Device];
  int64_t Start, End;
  if (!Span.End || !Clock.read(Span.Start, Start).ok() ||
      !Clock.read(Span.End, End).ok())
    return File.add(event("i", Span, On, hostNanoseconds()));

  if (!Span.Track) {
    File.add(event("b", Span, On, Start).number("id", ++RegionCount));
    File.add(event("e", Span, On, End).number("id", RegionCount));
    return;
  }
  // Rounding must not make a stream's spans overlap.
  Start = std::max({Start, On.BusyUntil, Origin});
  On.BusyUntil = std::max(Start, End);
  File.add(event("X", Span, On, Start).time("dur", On.BusyUntil - Start));
}

void Trace::writeFinished() {
  for (auto &[Key, Each] : Tracks) {
    for (auto &Pending = Each.Pending;
         !Pending.empty() &&
         Pending.front().End->query().code() != Error::NotReady;
         Pending.pop_front(), --PendingCount)
      write(Pending.front(), Each);
  }
  File.flush();
}

void Trace::add(TraceSpan Span) {
  std::lock_guard Guard(Lock);
  Track &On = trackOf(Span);
  if (PendingCount == MaxPending)
    Span.End.reset();
  // Work from a global destructor gets no later chance to be written.
  if (Exiting && Span.End && !Span.End->synchronize().ok())
    Span.End.reset();
  if (Span.End) {
    On.Pending.push_back(std::move(Span));
    ++PendingCount;
  } else {
    write(Span, On);
  }
  if (++AddedCount % WriteInterval == 0 || Exiting)
    writeFinished();
}

TraceSpan Trace::begin(Device &On, const TraceTrack &Track,
                       BackendStream &Queue, const Submission &Work) {
  TraceSpan Span{labelOf(Work), On.index(), &Track, {}, {}};
  if (!startClock(On).ok() ||
      !createTimingEvent(On.backend(), Span.Start).ok() ||
      !createTimingEvent(On.backend(), Span.End).ok() ||
      !Queue.record(*Span.Start).ok())
    Span.End.reset();
  return Span;
}

void Trace::end(TraceSpan Span, BackendStream &Queue) {
  if (Span.End && !Queue.record(*Span.End).ok())
    Span.End.reset();
  add(std::move(Span));
}

void Trace::release(Device &On) {
  std::lock_guard Guard(Lock);
  writeFinished();
  if (const auto Found = Clocks.find(On.index()); Found != Clocks.end())
    Found->second = {};
}

void Trace::finish() {
  std::lock_guard Guard(Lock);
  Exiting = true;
  writeFinished();
}

static constinit Trace *ActiveTrace = nullptr;

Trace *Trace::active() { return ActiveTrace; }

void Trace::start() {
  std::string Path(environment("HIPSHOT_TRACE"));
  if (Path.empty())
    return;
  if (const size_t Marker = Path.rfind("%p"); Marker != std::string::npos)
    Path.replace(Marker, 2, std::to_string(getpid()));
  auto Made = std::make_unique<Trace>();
  const Status Opened = Made->File.open(std::move(Path));
  Opened.print();
  if (!Opened.ok())
    return;
  ActiveTrace = Made.release();
  for (Device *Each : Device::all())
    Roster<Trace>::join(*Each, *ActiveTrace);
}

} // namespace hipshot
