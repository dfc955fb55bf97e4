// A graph as the program builds it. As in HIP, one thread at a time may use a
// graph and its nodes.
#pragma once

#include "code/Kernel.h"
#include "support/Tracked.h"

#include <any>
#include <map>
#include <set>
#include <span>
#include <unordered_map>

namespace hipshot {

class Graph;
class GraphMemory;
class GraphNode;

/// A launch that owns its arguments.
struct KernelCall {
  Device *On = nullptr;
  /// Callee is only valid while this still names a kernel.
  const void *Handle = nullptr;
  Kernel *Callee = nullptr;
  LaunchShape Shape;
  std::vector<char> Arguments;
  LaunchAttributes Attributes;

  static KernelCall from(Device &On, const Launch &Work);
  /// Checks the launch and guards it. Result points to Arguments.
  Status prepare(Dispatch &Result) const;
  bool operator==(const KernelCall &) const = default;
};

struct ChildGraph {
  std::shared_ptr<Graph> Nodes;
  bool operator==(const ChildGraph &) const = default;
};

// These hold handles, so that a destroyed event is noticed.
struct EventWait {
  void *Handle = nullptr;
  bool operator==(const EventWait &) const = default;
};
struct EventRecord {
  void *Handle = nullptr;
  bool operator==(const EventRecord &) const = default;
};

struct Allocate {
  std::shared_ptr<GraphMemory> Memory;
  bool operator==(const Allocate &) const = default;
};
struct Free {
  std::shared_ptr<GraphMemory> Memory;
  bool operator==(const Free &) const = default;
};

using Operation =
    std::variant<KernelCall, Copy, Fill, HostCall, ChildGraph, std::monostate,
                 EventWait, EventRecord, Allocate, Free>;

/// Checks Work against the allocations that exist now. Result is empty for what
/// no backend has to run.
Status toCommand(const Operation &Work, Command &Result);

struct IsOlder {
  bool operator()(const GraphNode *A, const GraphNode *B) const;
};

class GraphNode : public Tracked<GraphNode> {
public:
  GraphNode(Graph &Owner, uint64_t Id) : Owner(Owner), Id(Id) {}

  Graph &Owner;
  /// Never used again in this process. Later nodes have greater ones.
  const uint64_t Id;
  Operation Work;
  /// What the API must remember of Work to answer queries about it.
  std::any Description;
  std::set<GraphNode *, IsOlder> Predecessors, Successors;
};

using NodeList = std::vector<GraphNode *>;

/// One node of a graph that is listed in topological order.
struct FlatNode {
  uint64_t Id = 0;
  /// For a child graph this is empty, and follows the child's own nodes.
  Operation Work;
  /// How many nodes directly before this one stand for a child graph's.
  uint32_t Nested = 0;
  /// Sorted.
  std::vector<uint32_t> Predecessors;
};

class Graph : public Tracked<Graph> {
public:
  Graph() = default;

  /// How many captures and parent nodes use it. While any does, the program
  /// cannot destroy it.
  unsigned Loans = 0;

  /// In the order of creation.
  NodeList nodes();
  GraphNode *findNode(uint64_t Id);
  bool owns(std::span<GraphNode *const> Candidates) const;

  /// After are nodes of this graph.
  GraphNode &add(Operation Work, std::span<GraphNode *const> After);
  void remove(GraphNode &Doomed);

  /// These return whether anything changed.
  static bool connect(GraphNode &From, GraphNode &To);
  static bool disconnect(GraphNode &From, GraphNode &To);

  std::unique_ptr<Graph> clone() const;
  ChildGraph cloneAsChild() const;
  /// In a clone, the copy of Original, or null.
  GraphNode *findCopy(const GraphNode &Original);

  /// Appends the nodes, with child graphs expanded, in the order of creation
  /// as far as the edges allow. Fails if there is a cycle.
  Status flatten(std::vector<FlatNode> &Result) const;

private:
  Status flattenAfter(std::span<const uint32_t> Entry,
                      std::vector<FlatNode> &Result,
                      std::vector<uint32_t> &Sinks) const;

  std::map<uint64_t, GraphNode> Nodes;
  std::unordered_map<uint64_t, uint64_t> CopyIds;
};

} // namespace hipshot
