#include "api/GraphHandles.h"
#include "graph/Capture.h"
#include "streams/StreamSet.h"

#include <utility>

using namespace hipshot;

static bool isValid(hipStreamCaptureMode Mode) {
  return unsigned(Mode) <= hipStreamCaptureModeRelaxed;
}

static Status begin(Stream &On, hipStreamCaptureMode Mode, Graph *Target,
                    const NodeList &After) {
  HIPSHOT_TRY(require(isValid(Mode)));
  return Capture::begin(On, Mode == hipStreamCaptureModeRelaxed, Target, After);
}

hipError_t hipStreamBeginCapture(hipStream_t Handle,
                                 hipStreamCaptureMode Mode) {
  return withStream(Handle,
                    [&](Stream &On) { return begin(On, Mode, nullptr, {}); });
}

hipError_t hipStreamBeginCaptureToGraph(hipStream_t Handle, hipGraph_t Into,
                                        const hipGraphNode_t *After,
                                        const hipGraphEdgeData *EdgeData,
                                        size_t Count,
                                        hipStreamCaptureMode Mode) {
  return withStream(Handle, [&](Stream &On) -> Status {
    if (EdgeData)
      return Error::NotSupported;
    Graph *Target = nullptr;
    NodeList Nodes;
    HIPSHOT_TRY(Graph::find(Into, Target));
    HIPSHOT_TRY(findDistinctNodes(After, Count, Nodes));
    HIPSHOT_TRY(require(Target->owns(Nodes)));
    return begin(On, Mode, Target, Nodes);
  });
}

hipError_t hipStreamEndCapture(hipStream_t Handle, hipGraph_t *Result) {
  return withStream(Handle, [&](Stream &On) {
    HIPSHOT_TRY(store(Result, nullptr));
    Graph *Captured = nullptr;
    Capture *Open = Capture::of(On);
    HIPSHOT_TRY(Open ? Open->end(On, Captured) : Error::IllegalState);
    return store(Result, Captured->handle());
  });
}

hipError_t hipStreamIsCapturing(hipStream_t Handle,
                                hipStreamCaptureStatus *State) {
  return hipStreamGetCaptureInfo_v2(Handle, State);
}

hipError_t hipStreamGetCaptureInfo(hipStream_t Handle,
                                   hipStreamCaptureStatus *State,
                                   unsigned long long *Id) {
  return hipStreamGetCaptureInfo_v2(Handle, State, Id);
}

hipError_t
hipStreamGetCaptureInfo_v2(hipStream_t Handle, hipStreamCaptureStatus *State,
                           unsigned long long *Id, hipGraph_t *Target,
                           const hipGraphNode_t **Nodes, size_t *Count) {
  return withStream(Handle, [&](Stream &On) {
    if (On.kind() == StreamKind::Null &&
        streamsOf(On.device()).isBlockingStreamCaptured())
      return Status(Error::CaptureImplicit);
    Capture *Open = Capture::of(On);
    if (!Open)
      return store(State, hipStreamCaptureStatusNone);
    const CaptureInfo Info = Open->describe(On);
    if (!Info.Valid)
      return store(State, hipStreamCaptureStatusInvalidated);
    if (Id)
      *Id = Info.Id;
    if (Target)
      *Target = static_cast<hipGraph_t>(Info.Target->handle());
    if (Nodes)
      *Nodes = reinterpret_cast<const hipGraphNode_t *>(Info.Last->data());
    if (Count)
      *Count = Info.Last->size();
    return store(State, hipStreamCaptureStatusActive);
  });
}

hipError_t hipStreamUpdateCaptureDependencies(hipStream_t Handle,
                                              hipGraphNode_t *After,
                                              size_t Count, unsigned Flags) {
  return withStream(Handle, [&](Stream &On) {
    NodeList Nodes;
    HIPSHOT_TRY(require(Flags <= hipStreamSetCaptureDependencies));
    HIPSHOT_TRY(findDistinctNodes(After, Count, Nodes));
    Capture *Open = Capture::of(On);
    const bool Replace = Flags == hipStreamSetCaptureDependencies;
    return Open ? Open->changeFrontier(On, Nodes, Replace)
                : Error::IllegalState;
  });
}

// The mode would forbid calls that Hipshot can serve during any capture.
hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *Mode) {
  thread_local hipStreamCaptureMode Current = hipStreamCaptureModeGlobal;
  if (!Mode || !isValid(*Mode))
    return finish(Error::InvalidValue);
  std::swap(*Mode, Current);
  return hipSuccess;
}
