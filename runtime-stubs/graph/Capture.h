// Stream capture: turns what is put into streams into a graph. Thread-safe.
#pragma once

#include "graph/Graph.h"

namespace hipshot {

class Stream;

struct CaptureInfo {
  /// Numbered as hipStreamCaptureStatus.
  enum { None, Active, Invalidated } State = None;
  uint64_t Id = 0;
  Graph *Target = nullptr;
  /// The handles of the nodes that the stream's next one will follow. They
  /// last until the stream is next used.
  std::span<void *const> Frontier;
};

/// Adds to Target after the nodes After, or with a null Target to a new graph.
/// Unless AnyThread, the calling thread must also end the capture.
Status beginCapture(Stream &Origin, bool AnyThread, Graph *Target,
                    const NodeList &After);
/// A new graph then belongs to the caller.
Status endCapture(Stream &Origin, Graph *&Result);

CaptureInfo describeCapture(Stream &On);
Status changeFrontier(Stream &On, const NodeList &Nodes, bool Replace);

} // namespace hipshot
