#include "graph/Capture.h"

#include "core/Event.h"
#include "core/Hooks.h"
#include "core/Stream.h"

#include <algorithm>
#include <optional>
#include <thread>

namespace hipshot {
namespace {

/// Node handles, which unlike pointers can be checked: the program may destroy
/// nodes while it captures.
using Frontier = std::vector<void *>;

void merge(Frontier &Into, const Frontier &More) {
  for (void *Node : More)
    if (std::ranges::count(Into, Node) == 0)
      Into.push_back(Node);
}

Frontier handlesOf(const NodeList &Nodes) {
  Frontier Handles;
  for (const GraphNode *Node : Nodes)
    Handles.push_back(Node->handle());
  return Handles;
}

class Capture final : public StreamCapture,
                      public std::enable_shared_from_this<Capture> {
public:
  static Capture *of(Stream &On) {
    return static_cast<Capture *>(On.capture());
  }

  Status begin(Stream &On, bool AnyThread, Graph *Given, const NodeList &After);
  Status end(Stream &On, Graph *&Result);
  Status join(Stream &Waiter, const Frontier &Nodes);
  CaptureInfo describe(Stream &On);
  Status changeFrontier(Stream &On, const NodeList &Nodes, bool Replace);

  Status launch(Stream &On, const Launch &Work) override {
    return append(On, KernelCall::from(On.device(), Work));
  }
  Status copy(Stream &On, const Copy &Work) override {
    return append(On, Work);
  }
  Status fill(Stream &On, const Fill &Work) override {
    return append(On, Work);
  }
  Status call(Stream &On, const HostCall &Work) override {
    return append(On, Work);
  }
  Status record(Stream &On, Event &Marker) override;
  Status waitForUncaptured(Stream &On, Event &Marker) override;
  void invalidate() override { Invalid = true; }
  void abandon(Stream &On) override;

private:
  Status append(Stream &On, Operation Work);
  Status fail(Error Code, const char *Message);
  Status checkValid() const;
  NodeList liveNodes(const Frontier &Handles) const;
  bool isJoined() const;
  void close();

  std::mutex Lock;
  std::atomic<bool> Invalid = false;
  /// Keeps an open capture alive. Events only refer to it weakly.
  std::shared_ptr<Capture> Self;
  uint64_t Id = 0;
  std::optional<std::thread::id> Thread;
  Stream *Origin = nullptr;
  std::unique_ptr<Graph> Owned;
  Graph *Target = nullptr;
  std::unordered_map<Stream *, Frontier> Frontiers;
  /// The ends of streams that were destroyed during the capture.
  Frontier Orphans;
  std::unordered_set<void *> Events;
};

struct Point final : CapturedPoint {
  std::weak_ptr<Capture> Source;
  Frontier Nodes;

  Status join(Stream &Waiter) override {
    const std::shared_ptr<Capture> Open = Source.lock();
    return Open ? Open->join(Waiter, Nodes) : Error::CapturedEvent;
  }
};

Status Capture::fail(Error Code, const char *Message) {
  Invalid = true;
  return {Code, Message};
}

Status Capture::checkValid() const {
  if (!Invalid)
    return {};
  return {Error::CaptureInvalidated,
          "an earlier error invalidated a stream capture, so its work is lost; "
          "end the capture and begin another"};
}

NodeList Capture::liveNodes(const Frontier &Handles) const {
  NodeList Nodes;
  for (void *Each : Handles)
    if (GraphNode *Node;
        GraphNode::find(Each, Node).ok() && &Node->Owner == Target)
      Nodes.push_back(Node);
  return Nodes;
}

Status Capture::begin(Stream &On, bool AnyThread, Graph *Given,
                      const NodeList &After) {
  static std::atomic<uint64_t> NextId = 1;
  std::lock_guard Guard(Lock);
  HIPSHOT_TRY(On.setCapture(this));
  Self = shared_from_this();
  Id = NextId++;
  if (!AnyThread)
    Thread = std::this_thread::get_id();
  Origin = &On;
  if (!Given)
    Owned = std::make_unique<Graph>();
  Target = Given ? Given : Owned.get();
  ++Target->Loans;
  Frontiers[&On] = handlesOf(After);
  return {};
}

Status Capture::append(Stream &On, Operation Work) {
  std::lock_guard Guard(Lock);
  HIPSHOT_TRY(checkValid());
  Frontier &Last = Frontiers[&On];
  Last = {Target->add(std::move(Work), liveNodes(Last)).handle()};
  return {};
}

Status Capture::record(Stream &On, Event &Marker) {
  std::lock_guard Guard(Lock);
  HIPSHOT_TRY(checkValid());
  auto Here = std::make_shared<Point>();
  Here->Source = Self;
  Here->Nodes = Frontiers[&On];
  Marker.Captured = std::move(Here);
  Events.insert(Marker.handle());
  return {};
}

Status Capture::waitForUncaptured(Stream &, Event &Marker) {
  HIPSHOT_TRY(checkValid());
  if (Marker.query().ok())
    return {};
  return fail(Error::CaptureIsolation,
              "a captured stream waits for unfinished work outside its "
              "capture; wait for that event before the capture begins");
}

Status Capture::join(Stream &Waiter, const Frontier &Nodes) {
  std::lock_guard Guard(Lock);
  HIPSHOT_TRY(checkValid());
  if (Capture *Other = of(Waiter); Other && Other != this) {
    Other->invalidate();
    return fail(Error::CaptureMerge,
                "a captured stream waits for an event of another capture; "
                "begin one capture, and fork the other streams from it");
  }
  if (Waiter.kind() == StreamKind::Null)
    return fail(Error::CaptureImplicit,
                "the null stream waits for a captured event, but cannot be "
                "captured; use a stream of your own");
  if (&Waiter.device() != &Origin->device())
    return fail(Error::CaptureUnsupported,
                "a capture cannot span devices; capture one graph on each");
  if (!of(Waiter))
    HIPSHOT_TRY(Waiter.setCapture(this));
  merge(Frontiers[&Waiter], Nodes);
  return {};
}

/// Whether every other stream's last nodes lead to the origin's.
bool Capture::isJoined() const {
  if (Frontiers.size() == 1 && Orphans.empty())
    return true;
  std::unordered_set<GraphNode *> Reached;
  for (NodeList Pending = liveNodes(Frontiers.at(Origin)); !Pending.empty();) {
    GraphNode *Node = Pending.back();
    Pending.pop_back();
    if (Reached.insert(Node).second)
      Pending.insert(Pending.end(), Node->Predecessors.begin(),
                     Node->Predecessors.end());
  }
  auto IsReached = [&](const Frontier &Last) {
    return std::ranges::all_of(liveNodes(Last), [&](GraphNode *Node) {
      return Reached.contains(Node);
    });
  };
  return IsReached(Orphans) && std::ranges::all_of(Frontiers, [&](auto &Each) {
           return IsReached(Each.second);
         });
}

/// Returns the streams and events to ordinary use.
void Capture::close() {
  for (auto &[Member, Last] : Frontiers)
    (void)Member->setCapture(nullptr);
  for (void *Each : Events)
    if (Event *Marker;
        findEvent(Each, Marker).ok() && Marker->Captured &&
        static_cast<Point &>(*Marker->Captured).Source.lock() == Self)
      Marker->Captured.reset();
  --Target->Loans;
  Invalid = true;
  Self.reset();
}

Status Capture::end(Stream &On, Graph *&Result) {
  const std::shared_ptr<Capture> Alive = shared_from_this();
  std::lock_guard Guard(Lock);
  if (&On != Origin)
    return fail(Error::CaptureUnmatched,
                "a capture must end in the stream where it began");
  if (Thread && Thread != std::this_thread::get_id())
    return {Error::CaptureWrongThread,
            "a capture must end in the thread where it began, unless its mode "
            "is hipStreamCaptureModeRelaxed"};

  Status Outcome = checkValid();
  if (Outcome.ok() && !isJoined())
    Outcome = {Error::CaptureUnjoined,
               "a capture ended with work left in a forked stream; make the "
               "first stream wait for an event recorded after that work"};
  close();
  if (Outcome.ok())
    Result = Owned ? Owned.release() : Target;
  return Outcome;
}

void Capture::abandon(Stream &On) {
  const std::shared_ptr<Capture> Alive = shared_from_this();
  std::lock_guard Guard(Lock);
  if (&On == Origin)
    return close();
  merge(Orphans, Frontiers.extract(&On).mapped());
  (void)On.setCapture(nullptr);
}

CaptureInfo Capture::describe(Stream &On) {
  std::lock_guard Guard(Lock);
  return {Invalid ? CaptureInfo::Invalidated : CaptureInfo::Active, Id, Target,
          Frontiers[&On]};
}

Status Capture::changeFrontier(Stream &On, const NodeList &Nodes,
                               bool Replace) {
  std::lock_guard Guard(Lock);
  HIPSHOT_TRY(checkValid());
  if (!Target->owns(Nodes))
    return Error::InvalidValue;
  if (Replace)
    Frontiers[&On].clear();
  merge(Frontiers[&On], handlesOf(Nodes));
  return {};
}

} // namespace

Status beginCapture(Stream &Origin, bool AnyThread, Graph *Target,
                    const NodeList &After) {
  if (Origin.kind() == StreamKind::Null)
    return {Error::CaptureUnsupported,
            "the null stream cannot be captured; create a stream, or use "
            "hipStreamPerThread"};
  if (Origin.capture())
    return Error::IllegalState;
  return std::make_shared<Capture>()->begin(Origin, AnyThread, Target, After);
}

Status endCapture(Stream &Origin, Graph *&Result) {
  Capture *Open = Capture::of(Origin);
  return Open ? Open->end(Origin, Result) : Error::IllegalState;
}

CaptureInfo describeCapture(Stream &On) {
  Capture *Open = Capture::of(On);
  return Open ? Open->describe(On) : CaptureInfo();
}

Status changeFrontier(Stream &On, const NodeList &Nodes, bool Replace) {
  Capture *Open = Capture::of(On);
  return Open ? Open->changeFrontier(On, Nodes, Replace) : Error::IllegalState;
}

} // namespace hipshot
