// Lists a graph's nodes in an order in which they can run.
#pragma once

#include "graph/Graph.h"

namespace hipshot {

/// One node of a graph that is listed in topological order.
struct FlatNode {
  uint64_t Id = 0;
  /// Where the nodes of the graph that holds it begin. Since child graphs are
  /// shared, it takes this and Id together to tell a node from all others.
  uint32_t Scope = 0;
  /// For a child graph this is empty, and follows the child's own nodes.
  Operation Work = std::monostate();
  Buffers Needs = {};
  /// How many nodes directly before this one stand for a child graph's: an
  /// empty one for its start, then its own.
  uint32_t Nested = 0;
  /// Sorted.
  std::vector<uint32_t> Predecessors = {};
};

/// Lists the nodes, with child graphs expanded, in the order of creation as far
/// as the edges allow. Fails if there is a cycle, or there are too many.
Status flatten(const Graph &Source, std::vector<FlatNode> &Result);

} // namespace hipshot
