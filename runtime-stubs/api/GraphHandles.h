// Between the graph API's handles and the objects behind them.
#pragma once

#include "api/Entry.h"
#include "graph/Graph.h"

namespace hipshot {

/// The nodes must be different ones.
Status findDistinctNodes(const hipGraphNode_t *Handles, size_t Count,
                         NodeList &Result);

/// A whole API call: runs Body on the node and its work, if that is a Work.
template <class Work, class Function>
hipError_t withWork(hipGraphNode_t Handle, Function Body) {
  return with<GraphNode>(Handle, [&](GraphNode &Node) -> Status {
    Work *Held = std::get_if<Work>(&Node.Work);
    return Held ? Body(Node, *Held) : Error::InvalidValue;
  });
}

} // namespace hipshot
