// Streams and events of the test double.
#include "Fake.h"

#include <cstdlib>
#include <utility>

namespace hipshot::cuda {

int fake::numberOf(StreamHandle Stream) {
  ContextHandle Context = &current();
  require(!Stream || Stream->Owner == Context, InvalidHandle,
          "the stream belongs to another context");
  return Stream ? Stream->Number : 0;
}

void fake::cuStreamCreateWithPriority(StreamHandle *Stream, unsigned Flags,
                                      int Priority) {
  static int Created = 0;
  *Stream = create<OpaqueStream>();
  (*Stream)->Number = ++Created;
  record("create stream %d flags %u priority %d", Created, Flags, Priority);
}

void fake::cuStreamDestroy(StreamHandle Stream) {
  Stream->Destroyed = true;
  record("destroy stream %d", Stream->Number);
}

void fake::cuStreamQuery(StreamHandle Stream) { numberOf(Stream); }
void fake::cuStreamSynchronize(StreamHandle Stream) {
  if (Stream && Stream->Capture) {
    Stream->IsSpoiled = true;
    throw Refusal{CaptureUnsupported, "the stream is being captured"};
  }
  record("synchronize stream %d", numberOf(Stream));
}

void fake::cuStreamWaitEvent(StreamHandle Stream, EventHandle Event, unsigned) {
  record("wait for event %d on stream %d", Event->Number, numberOf(Stream));
}

void fake::cuLaunchHostFunc(StreamHandle Stream, void (*Function)(void *),
                            void *Data) {
  if (Stream && Stream->Capture) {
    const HostNode Call{Function, Data};
    NodeHandle Node = nullptr;
    return cuGraphAddHostNode(&Node, Stream->Capture, nullptr, 0, &Call);
  }
  record("host call on stream %d", numberOf(Stream));
  runUnlocked(Function, Data);
}

void fake::cuStreamBeginCapture(StreamHandle Stream, int) {
  require(numberOf(Stream) != 0 && !Stream->Capture, CaptureUnsupported,
          "the stream is the null stream, or is being captured");
  cuGraphCreate(&Stream->Capture, 0);
}

void fake::cuStreamEndCapture(StreamHandle Stream, GraphHandle *Graph) {
  *Graph = std::exchange(Stream->Capture, nullptr);
  require(*Graph, InvalidValue, "the stream is not being captured");
  require(!std::exchange(Stream->IsSpoiled, false), CaptureInvalidated,
          "the stream was waited for");
}

#define VALUES(Bits)                                                           \
  void fake::cuStreamWaitValue##Bits(StreamHandle Stream, void *,              \
                                     uint##Bits##_t Value, unsigned Flags) {   \
    record("wait for " #Bits " bits, test %u of %zx, on stream %d", Flags,     \
           size_t{Value}, numberOf(Stream));                                   \
  }                                                                            \
  void fake::cuStreamWriteValue##Bits(StreamHandle Stream, void *To,           \
                                      uint##Bits##_t Value, unsigned) {        \
    record("write " #Bits " bits, %zx, on stream %d", size_t{Value},           \
           numberOf(Stream));                                                  \
    if (!std::getenv("FAKE_CUDA_LOSE_WRITES"))                                 \
      *static_cast<uint##Bits##_t *>(To) = Value;                              \
  }
VALUES(32)
VALUES(64)

void fake::cuEventCreate(EventHandle *Event, unsigned Flags) {
  static int Created = 0;
  *Event = create<OpaqueEvent>();
  (*Event)->Number = ++Created;
  (*Event)->HasTiming = !(Flags & CU_EVENT_DISABLE_TIMING);
  record("create event %d flags %u", Created, Flags);
}

void fake::cuEventDestroy(EventHandle Event) {
  Event->Destroyed = true;
  record("destroy event %d", Event->Number);
}

void fake::cuEventRecord(EventHandle Event, StreamHandle Stream) {
  require(Event->Owner == &current(), InvalidHandle,
          "the event belongs to another context");
  record("record event %d on stream %d", Event->Number, numberOf(Stream));
}

void fake::cuEventQuery(EventHandle Event) {
  require(Event->Owner->Fault == 0, Event->Owner->Fault, "a kernel has failed");
}

void fake::cuEventSynchronize(EventHandle Event) {
  cuEventQuery(Event);
  record("synchronize event %d", Event->Number);
}

void fake::cuEventElapsedTime(float *Time, EventHandle Start,
                              EventHandle Stop) {
  require(Start->HasTiming && Stop->HasTiming, InvalidHandle,
          "an event has no timing");
  *Time = float(Stop->Number - Start->Number);
}

} // namespace hipshot::cuda
