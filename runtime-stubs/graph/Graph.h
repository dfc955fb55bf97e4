// A graph as the program builds it. As in HIP, one thread at a time may use a
// graph and its nodes.
#pragma once

#include "code/Kernel.h"
#include "graph/Buffers.h"
#include "graph/LibraryCall.h"
#include "graph/UserObject.h"
#include "support/Tracked.h"

#include <any>
#include <map>
#include <set>
#include <span>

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
  /// The result points to Arguments.
  Launch toLaunch() const {
    return {Callee, Shape, Arguments.data(), uint32_t(Arguments.size()),
            Attributes};
  }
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

using ValueBatch = std::vector<ValueOperation>;

using Operation = std::variant<KernelCall, Copy, Fill, HostCall, ChildGraph,
                               std::monostate, EventWait, EventRecord, Allocate,
                               Free, ValueBatch, LibraryCall>;

/// Checks Work against the allocations that exist now. Result is empty for what
/// no backend has to run.
Status toCommand(const Operation &Work, Command &Result);

/// The memory that Work needs, among the allocations that exist now.
Buffers buffersOf(const Operation &Work);

struct IsOlder {
  bool operator()(const GraphNode *A, const GraphNode *B) const;
};

class GraphNode : public Tracked<GraphNode> {
public:
  GraphNode(Graph &Owner, uint64_t Id) : Owner(Owner), Id(Id) {}

  void setWork(Operation NewWork);

  Graph &Owner;
  /// Later nodes have greater ones. It is never used again in this process,
  /// except in the open copies of a snapshot.
  const uint64_t Id;
  Operation Work;
  /// As they were when Work was set.
  Buffers Needs;
  /// What the API must remember of Work to answer queries about it.
  std::any Description;
  /// Likewise, attributes that have no effect. They outlast Work.
  std::any Hints;
  std::set<GraphNode *, IsOlder> Predecessors, Successors;
};

using NodeList = std::vector<GraphNode *>;

/// With child graphs expanded, at two more nodes each.
inline constexpr size_t MaxExpandedNodes = size_t{1} << 25;

/// A child graph is a snapshot, which any number of parents may share and
/// nothing changes, until the program asks for its handle. That one parent then
/// gets a copy of its own, which is open to the program. A snapshot's children
/// are snapshots too, so nesting a graph copies only its open part.
class Graph : public Tracked<Graph> {
public:
  Graph();
  ~Graph();

  /// Never used again in this process.
  const uint64_t Id;

  /// How many captures and parent nodes use it. While any does, the program
  /// cannot destroy it.
  unsigned Loans = 0;
  /// The Token of its executable, where it may have only one.
  std::weak_ptr<const void> Instance;
  /// How many references it has to each.
  std::map<std::shared_ptr<UserObject>, uint64_t> UserObjects;
  /// Those of its child graphs too.
  UserObjectList allUserObjects() const;

  /// In the order of creation.
  NodeList nodes();
  const std::map<uint64_t, GraphNode> &byId() const { return Nodes; }
  size_t size() const { return Nodes.size(); }
  /// May stop counting once it is above MaxExpandedNodes.
  size_t expandedSize() const;
  GraphNode *findNode(uint64_t NodeId);
  bool owns(std::span<GraphNode *const> Candidates) const;

  /// After are nodes of this graph.
  GraphNode &add(Operation Work, std::span<GraphNode *const> After);
  void remove(GraphNode &Doomed);

  /// These return whether anything changed.
  static bool connect(GraphNode &From, GraphNode &To);
  static bool disconnect(GraphNode &From, GraphNode &To);
  /// How many nodes and edges have been removed.
  uint64_t removals() const { return Removals; }

  std::unique_ptr<Graph> clone() const;
  ChildGraph cloneAsChild() const;
  /// In a clone, the copy of Original, or null.
  GraphNode *findCopy(const GraphNode &Original);

  /// The child graph of Holder, in a form that the program may use and change.
  static Graph &openChild(GraphNode &Holder);
  /// For an open child graph, its node. Otherwise null.
  const GraphNode *parent() const { return Parent; }

private:
  GraphNode &addWithId(uint64_t NodeId);
  /// Child graphs stay shared with Original.
  void copyNodes(const Graph &Original, bool KeepIds);
  /// Counts child graphs that are snapshots, and lists the others in Open.
  size_t countNodes(std::vector<const Graph *> &Open) const;

  const GraphNode *Parent = nullptr;
  /// For a snapshot, its expandedSize().
  size_t SnapshotSize = 0;
  uint64_t Removals = 0;
  std::map<uint64_t, GraphNode> Nodes;
  /// The Id of each original node and of its copy, sorted.
  std::vector<std::pair<uint64_t, uint64_t>> CopyIds;
};

} // namespace hipshot
