// Between the graph API's handles and the objects behind them.
#pragma once

#include "api/Entry.h"
#include "graph/Graph.h"

namespace hipshot {

/// The nodes must be different ones.
Status findDistinctNodes(const hipGraphNode_t *Handles, size_t Count,
                         NodeList &Result);

} // namespace hipshot
