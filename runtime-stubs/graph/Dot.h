#pragma once

#include "graph/Graph.h"

namespace hipshot {

/// The graph in Graphviz's language, with a cluster for each child graph.
std::string toDot(const Graph &Top, bool WithParameters);

} // namespace hipshot
