// Where a stream's work goes while it is captured.
#pragma once

#include "code/LoadedKernel.h"

namespace hipshot {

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
  virtual Status apply(Stream &On, ValueOperations Work) = 0;
  /// As those of Stream.
  virtual Status beginNative(Stream &On, void *&Native) = 0;
  virtual Status endNative(Stream &On, void *Native, const char *Name) = 0;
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

} // namespace hipshot
