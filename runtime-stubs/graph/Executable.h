// An instantiated graph. It shares nothing with the graph that it came from,
// and runs on one device. Thread-safe.
#pragma once

#include "graph/Flatten.h"
#include "graph/Segment.h"

#include <mutex>
#include <optional>
#include <unordered_map>

namespace hipshot {

class Event;

/// Why one graph cannot take the place of another.
struct Mismatch {
  enum { None, Topology, NodeType } Reason = None;
  /// Of the first node that differs, or 0.
  uint64_t Id = 0;
};

class Executable final : public Tracked<Executable>, public DeviceResource {
public:
  static Status create(const Graph &Source, uint64_t Flags,
                       std::unique_ptr<Executable> &Result);
  ~Executable();

  uint64_t flags() const { return Flags; }
  bool allocatesOrFrees() const { return !MemoryNodes.empty(); }
  /// Lasts as long as the executable, for the API to watch.
  std::shared_ptr<const void> Token;

  Status launch(Stream &On);
  /// Does ahead of time what the next launch would.
  Status upload(Stream &On);

  // Changes apply to later launches only. One that fails changes nothing.
  Status set(const GraphNode &Original, Operation Work);
  Status update(const Graph &Source, Mismatch &Problem);
  Status setEnabled(const GraphNode &Original, bool Enabled);
  Status isEnabled(const GraphNode &Original, bool &Result);

  void releaseCode(Device &On) override;

private:
  struct NodeState {
    uint32_t Segment = 0, Index = 0;
    bool Enabled = true;
    bool Edited = false;
  };
  /// A segment, and the event node that follows it if there is one.
  struct Part {
    Segment Commands;
    std::optional<uint32_t> Closer;
  };

  /// A FlatNode's Scope and Id.
  using NodeKey = std::pair<uint32_t, uint64_t>;
  struct HashKey {
    size_t operator()(NodeKey Key) const {
      return Key.second + (uint64_t{Key.first} << 32);
    }
  };

  Executable(uint64_t SourceId, uint64_t Flags)
      : SourceId(SourceId), Flags(Flags) {}

  Status locate(const GraphNode &Original, uint32_t &Position) const;
  Status replace(uint32_t First, std::vector<FlatNode> Others,
                 Mismatch &Problem);
  void markEdited(uint32_t Position);

  void divide();
  Status guard(uint32_t Position);
  Status prepare(Device &On);
  Status checkBuffers();
  Status followLastLaunch(Stream &On);
  void handOverMemory();
  /// Lets go of them once the launches so far have ended.
  void releaseAfterLaunches(UserObjectList Doomed);
  void releaseLocked();

  const uint64_t SourceId, Flags;
  std::mutex Lock;
  std::vector<FlatNode> Nodes;
  std::vector<NodeState> States;
  std::unordered_map<NodeKey, uint32_t, HashKey> Positions;
  std::vector<uint32_t> Edits;
  /// The nodes that allocate or free.
  std::vector<uint32_t> MemoryNodes;
  UserObjectList UserObjects;

  Device *Home = nullptr;
  std::vector<Part> Parts;
  /// The allocationEpoch() for which every node was guarded.
  std::optional<uint64_t> GuardedAt;
  /// The bufferEpoch() at which every node had its memory.
  std::optional<uint64_t> BuffersCheckedAt;

  /// A handle, since the stream may have been destroyed.
  std::optional<void *> LastStream;
  /// Ends each launch, once launches have gone to several streams.
  Event *Finished = nullptr;
};

} // namespace hipshot
