// The nodes that a captured stream's next one will follow.
//
// A stream that only forks and joins would collect every node joined so far,
// and pass them all on to each fork. So nodes are dealt into lanes, in each of
// which every node follows the one before, and a large frontier keeps only the
// latest of each lane. A small one keeps exactly what the program asked for.
#pragma once

#include "graph/Graph.h"

#include <unordered_map>

namespace hipshot {

/// Nodes as handles, which can be checked, since the program may destroy nodes
/// while it captures.
using NodeHandles = std::vector<void *>;

/// Those of Handles that are nodes of Target.
NodeList liveNodes(const Graph &Target, const NodeHandles &Handles);

/// The lanes of one capture's graph.
class Lanes {
public:
  /// Puts a new node in the lane of the first of After that ends one.
  void add(const GraphNode &Added, const NodeList &After);
  /// Drops each node that a later one of its lane follows.
  void keepLatest(const Graph &Target, NodeList &Nodes);

private:
  struct Place {
    uint64_t Lane;
    bool IsLast = true;
  };
  Place &placeOf(const GraphNode &Node);
  void forgetIfCut(const Graph &Target);

  /// By Id. A node that is missing has a lane to itself.
  std::unordered_map<uint64_t, Place> Places;
  uint64_t SeenRemovals = 0;
};

class Frontier {
public:
  void assign(NodeHandles Nodes);
  /// Takes time in proportion to More, on average.
  void merge(const NodeHandles &More, const Graph &Target, Lanes &Order);
  /// Holds no node twice. Lasts until the next change.
  const NodeHandles &get(const Graph &Target, Lanes &Order);

private:
  NodeHandles Handles;
  /// How many of Handles were there when it was last tidied.
  size_t Tidy = 0;
};

} // namespace hipshot
