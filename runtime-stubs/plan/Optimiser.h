// The graph optimiser: a pure function over what nodes read and write
// (docs/graphs.md).
//
// It removes a fill or copy only if later fills or copies overwrite every byte
// of it before any node may read one. It then keeps, of the order among the
// remaining nodes, only what separates conflicting accesses or involves a node
// that keeps all its orderings. It never orders nodes that were unordered.
#pragma once

#include <cstdint>
#include <vector>

namespace hipshot::optimiser {

/// Edges are analysed in windows of at most this many consecutive nodes, which
/// keeps the time linear. Orderings that cross a window's border all stay.
inline constexpr uint32_t WindowSize = 256;

/// A use of the addresses from Begin up to End.
struct Access {
  enum Mode : uint8_t {
    Read,
    /// May write any of the bytes, like a kernel or a pitched copy.
    Write,
    /// Certainly writes all of them.
    Overwrite
  };

  uintptr_t Begin;
  uintptr_t End;
  Mode How;

  bool operator==(const Access &) const = default;
};

/// What may be done to a node. Each kind allows less than the one before.
enum class Kind : uint8_t {
  /// Its accesses are its only effect: a fill, a copy or an empty node.
  Removable,
  /// It must run, but may move past nodes that it does not conflict with.
  Movable,
  /// It keeps all its orderings.
  Ordered,
  /// It also may read any memory, or let someone else do so.
  Opaque
};

enum class Fate : uint8_t {
  Kept,
  /// It does nothing, but other nodes are ordered through it.
  Emptied,
  /// It does nothing and has no edges.
  Removed
};

struct Node {
  Kind Freedom = Kind::Opaque;
  Fate Outcome = Fate::Kept;
  std::vector<Access> Accesses;
  /// Indices below the node's own.
  std::vector<uint32_t> Predecessors;

  bool operator==(const Node &) const = default;
};

/// Returns the same nodes with their Outcome set and new Predecessors.
std::vector<Node> optimise(std::vector<Node> Nodes);

} // namespace hipshot::optimiser
