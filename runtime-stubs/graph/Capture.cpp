#include "graph/Capture.h"

#include "graph/GraphMemory.h"
#include "streams/Event.h"
#include "streams/Stream.h"

#include <algorithm>

namespace hipshot {
namespace {

NodeHandles handlesOf(const NodeList &Nodes) {
  NodeHandles Handles;
  for (const GraphNode *Node : Nodes)
    Handles.push_back(Node->handle());
  return Handles;
}

struct Point final : CapturedPoint {
  std::weak_ptr<Capture> Source;
  NodeHandles Nodes;

  Status join(Stream &Waiter) override {
    const std::shared_ptr<Capture> Open = Source.lock();
    return Open ? Open->join(Waiter, Nodes) : Error::CapturedEvent;
  }
};

} // namespace

Capture *Capture::of(Stream &On) {
  return static_cast<Capture *>(On.capture());
}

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

Status Capture::begin(Stream &On, bool AnyThread, Graph *Given,
                      const NodeList &After) {
  if (On.kind() == StreamKind::Null)
    return {Error::CaptureUnsupported,
            "the null stream cannot be captured; create a stream, or use "
            "hipStreamPerThread"};
  if (of(On))
    return Error::IllegalState;

  static std::atomic<uint64_t> NextId = 1;
  const auto Begun = std::make_shared<Capture>();
  std::lock_guard Guard(Begun->Lock);
  HIPSHOT_TRY(On.setCapture(Begun.get()));
  Begun->Self = Begun;
  Begun->Id = NextId++;
  if (!AnyThread)
    Begun->Thread = std::this_thread::get_id();
  Begun->Origin = &On;
  if (!Given)
    Begun->Owned = std::make_unique<Graph>();
  Begun->Target = Given ? Given : Begun->Owned.get();
  ++Begun->Target->Loans;
  Begun->Members[&On].Last.assign(handlesOf(After));
  return {};
}

Status Capture::append(Stream &On, Operation Work) {
  std::lock_guard Guard(Lock);
  HIPSHOT_TRY(checkValid());
  Frontier &Last = Members[&On].Last;
  const NodeList After = nodesIn(Last);
  const GraphNode &Added = Target->add(std::move(Work), After);
  Order.add(Added, After);
  Last.assign({Added.handle()});
  return {};
}

Status Capture::launch(Stream &On, const Launch &Work) {
  return append(On, KernelCall::from(On.device(), Work));
}

Status Capture::beginNative(Stream &On, void *&Native) {
  std::lock_guard Guard(Lock);
  HIPSHOT_TRY(checkValid());
  Status Begun;
  if (IdleRecorders.empty())
    Begun = On.device().backend().createStream(StreamKind::NonBlocking, 0,
                                               IdleRecorders.emplace_back());
  std::unique_ptr<BackendStream> Recorder = std::move(IdleRecorders.back());
  IdleRecorders.pop_back();
  if (Begun.ok())
    Begun = Recorder->beginRecording();
  if (!Begun.ok()) {
    invalidate();
    return Begun;
  }
  Native = Recorder->nativeHandle();
  Recorders.emplace(Native, std::move(Recorder));
  return {};
}

Status Capture::endNative(Stream &On, void *Native, const char *Name) {
  std::lock_guard Guard(Lock);
  auto Found = Recorders.extract(Native);
  if (!Found)
    return Error::InvalidValue;
  Recording Work{Name, nullptr};
  IdleRecorders.push_back(std::move(Found.mapped()));
  if (!IdleRecorders.back()->endRecording(Work.Graph).ok()) {
    invalidate();
    return {Error::CaptureUnsupported,
            Work.Name + " cannot be captured, since it waits for the device or "
                        "allocates; call it outside the graph"};
  }
  return Work.Graph ? append(On, LibraryCall(On.device(), std::move(Work)))
                    : Status();
}

Status Capture::allocate(Stream &On, size_t Size, void *&Result) {
  Result = nullptr;
  if (Size == 0)
    return {};
  std::lock_guard Guard(Lock);
  Allocate Work;
  auto &Freed = Members[&On].Freed;
  if (const auto Fit = Freed.lower_bound(Size); Fit != Freed.end())
    Work.Memory = Freed.extract(Fit).mapped();
  else
    HIPSHOT_TRY(GraphMemory::create(On.device(), Size, Work.Memory));
  HIPSHOT_TRY(append(On, Work));
  Result = Work.Memory->block().Base;
  Unfreed.insert(Result);
  return {};
}

Status Capture::free(Stream &On, const void *Base) {
  const Free Work{GraphMemory::find(Base)};
  if (!Work.Memory)
    return {Error::InvalidValue, "a capture frees memory that no graph "
                                 "allocated; free it after the capture"};
  std::lock_guard Guard(Lock);
  HIPSHOT_TRY(append(On, Work));
  if (Unfreed.erase(Base))
    Members[&On].Freed.emplace(Work.Memory->block().Size, Work.Memory);
  return {};
}

Status Capture::record(Stream &On, Event &Marker) {
  std::lock_guard Guard(Lock);
  HIPSHOT_TRY(checkValid());
  auto Here = std::make_shared<Point>();
  Here->Source = Self;
  Here->Nodes = handlesIn(Members[&On].Last);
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

Status Capture::join(Stream &Waiter, const NodeHandles &Nodes) {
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
  Members[&Waiter].Last.merge(Nodes, *Target, Order);
  return {};
}

/// Whether every other stream's last nodes lead to the origin's.
bool Capture::isJoined() {
  if (Members.size() == 1 && handlesIn(Orphans).empty())
    return true;
  std::unordered_set<GraphNode *> Reached;
  for (NodeList Pending = nodesIn(Members.at(Origin).Last); !Pending.empty();) {
    GraphNode *Node = Pending.back();
    Pending.pop_back();
    if (Reached.insert(Node).second)
      Pending.insert(Pending.end(), Node->Predecessors.begin(),
                     Node->Predecessors.end());
  }
  auto IsReached = [&](Frontier &Last) {
    return std::ranges::all_of(
        nodesIn(Last), [&](GraphNode *Node) { return Reached.contains(Node); });
  };
  return IsReached(Orphans) && std::ranges::all_of(Members, [&](auto &Each) {
           return IsReached(Each.second.Last);
         });
}

/// Returns the streams and events to ordinary use.
void Capture::close() {
  for (auto &[Each, State] : Members)
    (void)Each->setCapture(nullptr);
  for (void *Each : Events)
    if (Event *Marker;
        findEvent(Each, Marker).ok() && Marker->Captured &&
        static_cast<Point &>(*Marker->Captured).Source.lock() == Self)
      Marker->Captured.reset();
  Recorders.clear();
  IdleRecorders.clear();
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
  Orphans.merge(handlesIn(Members.extract(&On).mapped().Last), *Target, Order);
  (void)On.setCapture(nullptr);
}

CaptureInfo Capture::describe(Stream &On) {
  std::lock_guard Guard(Lock);
  return {!Invalid, Id, Target, &handlesIn(Members[&On].Last)};
}

Status Capture::changeFrontier(Stream &On, const NodeList &Nodes,
                               bool Replace) {
  std::lock_guard Guard(Lock);
  HIPSHOT_TRY(checkValid());
  if (!Target->owns(Nodes))
    return Error::InvalidValue;
  if (Replace)
    Members[&On] = {};
  Members[&On].Last.merge(handlesOf(Nodes), *Target, Order);
  return {};
}

} // namespace hipshot
