// Stream capture: turns what is put into streams into a graph. Thread-safe. A
// capture owns itself from begin() until it ends or its first stream is gone.
#pragma once

#include "graph/Frontier.h"
#include "streams/StreamCapture.h"

#include <atomic>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_set>

namespace hipshot {

struct CaptureInfo {
  bool Valid = false;
  uint64_t Id = 0;
  Graph *Target = nullptr;
  /// Lasts until the stream is next used.
  const NodeHandles *Last = nullptr;
};

class Capture final : public StreamCapture,
                      public std::enable_shared_from_this<Capture> {
public:
  /// Adds to Given after the nodes After, or if Given is null to a new graph.
  /// Unless AnyThread, the calling thread must also end the capture.
  static Status begin(Stream &On, bool AnyThread, Graph *Given,
                      const NodeList &After);
  /// Null unless the stream is being captured.
  static Capture *of(Stream &On);

  /// A new graph then belongs to the caller.
  Status end(Stream &On, Graph *&Result);
  CaptureInfo describe(Stream &On);
  Status changeFrontier(Stream &On, const NodeList &Nodes, bool Replace);
  /// Waiter waits for an event that was recorded after Nodes.
  Status join(Stream &Waiter, const NodeHandles &Nodes);

  Status allocate(Stream &On, size_t Size, void *&Result);
  Status free(Stream &On, const void *Base);

  Status launch(Stream &On, const Launch &Work) override;
  Status copy(Stream &On, const Copy &Work) override {
    return append(On, Work);
  }
  Status fill(Stream &On, const Fill &Work) override {
    return append(On, Work);
  }
  Status call(Stream &On, const HostCall &Work) override {
    return append(On, Work);
  }
  Status apply(Stream &On, ValueOperations Work) override {
    return append(On, ValueBatch(Work.begin(), Work.end()));
  }
  Status beginNative(Stream &On, void *&Native) override;
  Status endNative(Stream &On, void *Native, const char *Name) override;
  Status record(Stream &On, Event &Marker) override;
  Status waitForUncaptured(Stream &On, Event &Marker) override;
  void invalidate() override { Invalid = true; }
  void abandon(Stream &On) override;

private:
  struct Member {
    Frontier Last;
    /// What the stream has freed and may use again, by size.
    std::multimap<size_t, std::shared_ptr<GraphMemory>> Freed;
  };

  Status append(Stream &On, Operation Work);
  Status fail(Error Code, const char *Message);
  Status checkValid() const;
  const NodeHandles &handlesIn(Frontier &Last) {
    return Last.get(*Target, Order);
  }
  NodeList nodesIn(Frontier &Last) {
    return liveNodes(*Target, handlesIn(Last));
  }
  bool isJoined();
  void close();

  std::recursive_mutex Lock;
  std::atomic<bool> Invalid = false;
  std::shared_ptr<Capture> Self;
  uint64_t Id = 0;
  std::optional<std::thread::id> Thread;
  Stream *Origin = nullptr;
  std::unique_ptr<Graph> Owned;
  Graph *Target = nullptr;
  Lanes Order;
  std::unordered_map<Stream *, Member> Members;
  /// The ends of streams that were destroyed during the capture.
  Frontier Orphans;
  std::unordered_set<void *> Events;
  /// What this capture allocated and has not freed.
  std::unordered_set<const void *> Unfreed;
  /// The driver's streams on which libraries are recording, by native handle,
  /// and those that have finished.
  std::unordered_map<void *, std::unique_ptr<BackendStream>> Recorders;
  std::vector<std::unique_ptr<BackendStream>> IdleRecorders;
};

} // namespace hipshot
