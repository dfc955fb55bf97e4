// Between the graph API's handles and the objects behind them.
#pragma once

#include "api/Entry.h"
#include "graph/Graph.h"

namespace hipshot {

/// A whole API call: runs Body on the Graph, GraphNode or Executable.
template <class Object, class Function>
hipError_t with(void *Handle, Function Body) {
  Object *Found = nullptr;
  Status Result = Object::find(Handle, Found);
  return finish(Result.ok() ? Body(*Found) : Result);
}

/// The nodes must be different ones.
Status findDistinctNodes(const hipGraphNode_t *Handles, size_t Count,
                         NodeList &Result);

} // namespace hipshot
