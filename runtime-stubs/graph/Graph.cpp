#include "graph/Graph.h"

#include "memory/Memory.h"
#include "streams/HostFunctions.h"
#include "support/Overloaded.h"

#include <algorithm>
#include <atomic>

namespace hipshot {

KernelCall KernelCall::from(Device &On, const Launch &Work) {
  const char *Bytes = static_cast<const char *>(Work.Arguments);
  return {&On,
          Work.Callee->handle(),
          Work.Callee,
          Work.Shape,
          {Bytes, Bytes + Work.ArgumentBytes},
          Work.Attributes};
}

Status KernelCall::prepare(Dispatch &Result) const {
  Kernel *Live;
  HIPSHOT_TRY(findKernel(Handle, Live));
  LoadedKernel *Loaded;
  HIPSHOT_TRY(Callee->load(*On, Loaded));
  return Loaded->prepare(toLaunch(), Result);
}

Status toCommand(const Operation &Work, Command &Result) {
  Result = {};
  bool Pageable = false;
  auto NoCommand = [] { return Status(); };
  return std::visit(
      Overloaded{[&](const KernelCall &Call) {
                   return Call.prepare(Result.emplace<Dispatch>());
                 },
                 [&](const Copy &Move) {
                   return Move.Width && Move.Height && Move.Depth
                              ? checkBounds(Result.emplace<Copy>(Move),
                                            Pageable)
                              : NoCommand();
                 },
                 [&](const Fill &Pattern) {
                   return checkBounds(Result.emplace<Fill>(Pattern));
                 },
                 [&](const HostCall &Call) {
                   Result = wrapForGraph(Call);
                   return Status();
                 },
                 [&](const ValueBatch &Values) {
                   return checkBounds(Result.emplace<ValueOperations>(Values));
                 },
                 [&](const LibraryCall &Call) {
                   Result = HostCall();
                   return Call.check();
                 },
                 [&](const ChildGraph &) { return NoCommand(); },
                 [&](std::monostate) { return NoCommand(); },
                 [&](EventWait) { return NoCommand(); },
                 [&](EventRecord) { return NoCommand(); },
                 [&](const Allocate &) { return NoCommand(); },
                 [&](const Free &) { return NoCommand(); }},
      Work);
}

Buffers buffersOf(const Operation &Work) {
  if (const auto *Move = std::get_if<Copy>(&Work))
    return buffersOf(*Move);
  if (const auto *Pattern = std::get_if<Fill>(&Work))
    return buffersOf(*Pattern);
  if (const auto *Values = std::get_if<ValueBatch>(&Work))
    return buffersOf(ValueOperations(*Values));
  const auto *Call = std::get_if<KernelCall>(&Work);
  LoadedKernel *Loaded = nullptr;
  // A kernel that does not load is refused when it is prepared.
  if (!Call || !Call->Callee->load(*Call->On, Loaded).ok())
    return {};
  return buffersOf(*Loaded, Call->Arguments.data());
}

void GraphNode::setWork(Operation NewWork) {
  Work = std::move(NewWork);
  Needs = buffersOf(Work);
}

bool IsOlder::operator()(const GraphNode *A, const GraphNode *B) const {
  return A->Id < B->Id;
}

static std::atomic<uint64_t> NextId = 1;

Graph::Graph() : Id(NextId++) {}

/// Nested graphs are destroyed in the outermost one's loop, since recursion
/// could overflow the stack.
Graph::~Graph() {
  using Graphs = std::vector<std::shared_ptr<Graph>>;
  static constinit thread_local Graphs *Pending = nullptr;
  Graphs Own;
  Graphs &Doomed = Pending ? *Pending : Own;
  for (auto &[NodeId, Node] : Nodes)
    if (auto *Child = std::get_if<ChildGraph>(&Node.Work))
      Doomed.push_back(std::move(Child->Nodes));
  if (Pending)
    return;
  Pending = &Own;
  while (!Own.empty()) {
    const std::shared_ptr<Graph> Next = std::move(Own.back());
    Own.pop_back();
  }
  Pending = nullptr;
}

NodeList Graph::nodes() {
  NodeList All;
  for (auto &[NodeId, Node] : Nodes)
    All.push_back(&Node);
  return All;
}

bool Graph::owns(std::span<GraphNode *const> Candidates) const {
  return std::ranges::all_of(
      Candidates, [&](GraphNode *Node) { return &Node->Owner == this; });
}

GraphNode &Graph::addWithId(uint64_t NodeId) {
  return Nodes.try_emplace(Nodes.end(), NodeId, *this, NodeId)->second;
}

GraphNode &Graph::add(Operation Work, std::span<GraphNode *const> After) {
  GraphNode &Added = addWithId(NextId++);
  Added.setWork(std::move(Work));
  for (GraphNode *From : After)
    connect(*From, Added);
  return Added;
}

void Graph::remove(GraphNode &Doomed) {
  for (GraphNode *From : Doomed.Predecessors)
    From->Successors.erase(&Doomed);
  for (GraphNode *To : Doomed.Successors)
    To->Predecessors.erase(&Doomed);
  Nodes.erase(uint64_t{Doomed.Id});
  ++Removals;
}

bool Graph::connect(GraphNode &From, GraphNode &To) {
  From.Successors.insert(&To);
  return To.Predecessors.insert(&From).second;
}

bool Graph::disconnect(GraphNode &From, GraphNode &To) {
  ++From.Owner.Removals;
  From.Successors.erase(&To);
  return To.Predecessors.erase(&From) != 0;
}

void Graph::copyNodes(const Graph &Original, bool KeepIds) {
  UserObjects = Original.UserObjects;
  if (KeepIds)
    CopyIds = Original.CopyIds;
  else
    CopyIds.reserve(Original.size());
  for (const auto &[NodeId, Node] : Original.Nodes) {
    GraphNode &Added = addWithId(KeepIds ? NodeId : NextId++);
    Added.Work = Node.Work;
    Added.Needs = Node.Needs;
    Added.Description = Node.Description;
    Added.Hints = Node.Hints;
    if (!KeepIds)
      CopyIds.emplace_back(NodeId, Added.Id);
  }
  for (const auto &[NodeId, Node] : Original.Nodes)
    for (const GraphNode *From : Node.Predecessors)
      connect(*findCopy(*From), *findCopy(Node));
}

UserObjectList Graph::allUserObjects() const {
  UserObjectList All;
  std::set<const Graph *> Seen;
  for (std::vector Pending = {this}; !Pending.empty();) {
    const Graph &Each = *Pending.back();
    Pending.pop_back();
    for (const auto &[Object, Count] : Each.UserObjects)
      All.insert(Object);
    for (const auto &[NodeId, Node] : Each.Nodes)
      if (const auto *Child = std::get_if<ChildGraph>(&Node.Work);
          Child && Seen.insert(Child->Nodes.get()).second)
        Pending.push_back(Child->Nodes.get());
  }
  return All;
}

size_t Graph::countNodes(std::vector<const Graph *> &Open) const {
  size_t Count = Nodes.size();
  for (const auto &[NodeId, Node] : Nodes)
    if (const auto *Child = std::get_if<ChildGraph>(&Node.Work)) {
      Count += 1 + Child->Nodes->SnapshotSize;
      if (Child->Nodes->Parent)
        Open.push_back(Child->Nodes.get());
    }
  return Count;
}

size_t Graph::expandedSize() const {
  size_t Count = 0;
  std::vector<const Graph *> Open = {this};
  for (size_t Next = 0; Next != Open.size(); ++Next)
    Count += Open[Next]->countNodes(Open);
  return std::min(Count, MaxExpandedNodes + 1);
}

std::unique_ptr<Graph> Graph::clone() const {
  auto Clone = std::make_unique<Graph>();
  Clone->copyNodes(*this, /*KeepIds=*/false);
  // Each open child becomes a snapshot, and comes after its parent here.
  std::vector<Graph *> Made = {Clone.get()};
  for (size_t Next = 0; Next != Made.size(); ++Next)
    for (auto &[NodeId, Node] : Made[Next]->Nodes)
      if (auto *Child = std::get_if<ChildGraph>(&Node.Work);
          Child && Child->Nodes->Parent) {
        auto Snapshot = std::make_shared<Graph>();
        Snapshot->copyNodes(*Child->Nodes, /*KeepIds=*/false);
        Made.push_back(Snapshot.get());
        Child->Nodes = std::move(Snapshot);
      }
  for (; Made.size() != 1; Made.pop_back())
    Made.back()->SnapshotSize = Made.back()->expandedSize();
  return Clone;
}

ChildGraph Graph::cloneAsChild() const {
  ChildGraph Child{clone()};
  Child.Nodes->SnapshotSize = Child.Nodes->expandedSize();
  return Child;
}

Graph &Graph::openChild(GraphNode &Holder) {
  std::shared_ptr<Graph> &Child = std::get<ChildGraph>(Holder.Work).Nodes;
  if (Child->Parent)
    return *Child;
  auto Open = std::make_shared<Graph>();
  // An executable graph that was made from the snapshot knows these Ids.
  Open->copyNodes(*Child, /*KeepIds=*/true);
  Open->Parent = &Holder;
  Open->Loans = 1;
  Child = std::move(Open);
  return *Child;
}

GraphNode *Graph::findNode(uint64_t NodeId) {
  const auto Found = Nodes.find(NodeId);
  return Found == Nodes.end() ? nullptr : &Found->second;
}

GraphNode *Graph::findCopy(const GraphNode &Original) {
  if (&Original.Owner == this)
    return nullptr;
  const auto Found =
      std::ranges::lower_bound(CopyIds, std::pair(Original.Id, uint64_t{0}));
  if (Found != CopyIds.end() && Found->first == Original.Id)
    return findNode(Found->second);
  // The open copies of one snapshot have the same Ids.
  return findNode(Original.Id);
}

} // namespace hipshot
