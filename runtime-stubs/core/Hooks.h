// Where graph capture and tracing attach to streams.
#pragma once

#include "core/Backend.h"

namespace hipshot {

class Device;
class Event;
class Stream;

/// Takes the work of a captured stream, already checked. Called with no lock
/// held. It must copy the arguments that it keeps.
class StreamCapture {
public:
  virtual ~StreamCapture() = default;
  virtual Status launch(Stream &On, const Launch &Work) = 0;
  virtual Status copy(Stream &On, const Copy &Work) = 0;
  virtual Status fill(Stream &On, const Fill &Work) = 0;
  virtual Status call(Stream &On, const HostCall &Work) = 0;
  /// Sets Marker.Captured.
  virtual Status record(Stream &On, Event &Marker) = 0;
  /// Marker was not recorded in any capture.
  virtual Status waitForUncaptured(Stream &On, Event &Marker) = 0;
  /// The program did what a capture forbids. Unlike the rest, called under a
  /// lock.
  virtual void invalidate() = 0;
  /// On is about to be destroyed.
  virtual void abandon(Stream &On) = 0;
};

/// What an event stands for after a capture recorded it.
class CapturedPoint {
public:
  virtual ~CapturedPoint() = default;
  /// Waiter, captured or not, waits for the event.
  virtual Status join(Stream &Waiter) = 0;
};

/// One call into a backend: a command, a gathered burst or an explicit graph.
struct Submission {
  std::span<const GraphStep> Steps;
  enum { Direct, Gathered, Graph } Route = Direct;
};

/// Both calls are made with the stream locked, on any thread. They may record
/// backend events on Queue, and must not call the Stream's methods for work.
class Tracer {
public:
  virtual ~Tracer() = default;
  /// Returns a token for the matching end().
  virtual void *begin(Stream &On, BackendStream &Queue,
                      const Submission &Work) = 0;
  virtual void end(void *Token, BackendStream &Queue) = 0;
  /// The device is idle and about to be reset: destroy its backend events.
  virtual void releaseDevice(int Index) = 0;
  /// The process is exiting and every device is idle.
  virtual void finish() = 0;
};

/// Null unless the environment asks for a trace. Must not call Runtime::get().
std::unique_ptr<Tracer> createTracer();

/// The device is idle, and about to lose code or be reset: executable graphs
/// give up what they hold of it.
void releaseGraphs(Device &Doomed);
/// The device is idle and about to be reset: regions give up their events.
void releaseRegions(Device &Doomed);

} // namespace hipshot
