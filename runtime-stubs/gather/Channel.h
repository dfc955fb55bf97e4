// The one way by which a stream's work reaches its backend, and so the place
// where it is traced. Used under the stream's lock.
#pragma once

#include "trace/Trace.h"

namespace hipshot {

class Channel {
public:
  Channel(Device &On, StreamKind Kind, std::unique_ptr<BackendStream> Queue);
  ~Channel();

  /// For calls that queue nothing. Needs no lock.
  BackendStream &queue() const { return *Queue; }

  Status send(const Command &Work);
  Status send(BackendGraph &Graph, const Submission &Work);
  /// For work that is not traced. Act is given the backend's stream.
  template <class Action> Status use(Action Act) {
    Status Result = Act(*Queue);
    On.activity().note(Queue);
    return Result;
  }

private:
  template <class Action> Status trace(const Submission &Work, Action Act);

  Device &On;
  Trace *Tracing = Trace::active();
  TraceTrack Track;
  std::shared_ptr<BackendStream> Queue;
};

} // namespace hipshot
