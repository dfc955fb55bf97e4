#include "graph/Graph.h"

#include "memory/Memory.h"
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
  return Loaded->prepare(
      {Callee, Shape, Arguments.data(), uint32_t(Arguments.size()), Attributes},
      Result);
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
                   Result = Call;
                   return Status();
                 },
                 [&](const ChildGraph &) { return NoCommand(); },
                 [&](std::monostate) { return NoCommand(); },
                 [&](EventWait) { return NoCommand(); },
                 [&](EventRecord) { return NoCommand(); },
                 [&](const Allocate &) { return NoCommand(); },
                 [&](const Free &) { return NoCommand(); }},
      Work);
}

bool IsOlder::operator()(const GraphNode *A, const GraphNode *B) const {
  return A->Id < B->Id;
}

NodeList Graph::nodes() {
  NodeList All;
  for (auto &[Id, Node] : Nodes)
    All.push_back(&Node);
  return All;
}

bool Graph::owns(std::span<GraphNode *const> Candidates) const {
  return std::ranges::all_of(
      Candidates, [&](GraphNode *Node) { return &Node->Owner == this; });
}

GraphNode &Graph::add(Operation Work, std::span<GraphNode *const> After) {
  static std::atomic<uint64_t> NextId = 1;
  const uint64_t Id = NextId++;
  GraphNode &Added = Nodes.try_emplace(Nodes.end(), Id, *this, Id)->second;
  Added.Work = std::move(Work);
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
}

bool Graph::connect(GraphNode &From, GraphNode &To) {
  From.Successors.insert(&To);
  return To.Predecessors.insert(&From).second;
}

bool Graph::disconnect(GraphNode &From, GraphNode &To) {
  From.Successors.erase(&To);
  return To.Predecessors.erase(&From) != 0;
}

std::unique_ptr<Graph> Graph::clone() const {
  auto Clone = std::make_unique<Graph>();
  for (const auto &[Id, Node] : Nodes) {
    const auto *Child = std::get_if<ChildGraph>(&Node.Work);
    GraphNode &Added =
        Clone->add(Child ? Child->Nodes->cloneAsChild() : Node.Work, {});
    Added.Description = Node.Description;
    Clone->CopyIds[Id] = Added.Id;
  }
  for (const auto &[Id, Node] : Nodes)
    for (const GraphNode *From : Node.Predecessors)
      connect(*Clone->findCopy(*From), *Clone->findCopy(Node));
  return Clone;
}

ChildGraph Graph::cloneAsChild() const {
  ChildGraph Child{clone()};
  ++Child.Nodes->Loans;
  return Child;
}

GraphNode *Graph::findNode(uint64_t Id) {
  const auto Found = Nodes.find(Id);
  return Found == Nodes.end() ? nullptr : &Found->second;
}

GraphNode *Graph::findCopy(const GraphNode &Original) {
  const auto Found = CopyIds.find(Original.Id);
  return Found == CopyIds.end() ? nullptr : findNode(Found->second);
}

Status Graph::flatten(std::vector<FlatNode> &Result) const {
  std::vector<uint32_t> Sinks;
  return flattenAfter({}, Result, Sinks);
}

Status Graph::flattenAfter(std::span<const uint32_t> Entry,
                           std::vector<FlatNode> &Result,
                           std::vector<uint32_t> &Sinks) const {
  std::set<const GraphNode *, IsOlder> Ready;
  // Where each node's predecessors were listed, for those listed so far.
  std::unordered_map<const GraphNode *, std::vector<uint32_t>> Listed;
  for (const auto &[Id, Node] : Nodes)
    if (Node.Predecessors.empty())
      Ready.insert(&Node);

  size_t Remaining = Nodes.size();
  for (; !Ready.empty(); --Remaining) {
    const GraphNode &Node = *Ready.extract(Ready.begin()).value();
    FlatNode Flat{Node.Id, Node.Work, 0, {Entry.begin(), Entry.end()}};
    if (!Node.Predecessors.empty())
      Flat.Predecessors = std::move(Listed.extract(&Node).mapped());

    if (const auto *Child = std::get_if<ChildGraph>(&Node.Work)) {
      const uint32_t Start = Result.size();
      Result.push_back({0, std::monostate(), 0, std::move(Flat.Predecessors)});
      Flat = {Node.Id, std::monostate(), 0, {Start}};
      HIPSHOT_TRY(
          Child->Nodes->flattenAfter({&Start, 1}, Result, Flat.Predecessors));
      Flat.Nested = Result.size() - Start;
    }

    for (const GraphNode *To : Node.Successors) {
      Listed[To].push_back(Result.size());
      if (Listed[To].size() == To->Predecessors.size())
        Ready.insert(To);
    }
    if (Node.Successors.empty())
      Sinks.push_back(Result.size());
    Result.push_back(std::move(Flat));
  }
  if (Remaining != 0)
    return {Error::InvalidValue,
            "a graph's dependencies form a cycle; remove one of its edges"};
  return {};
}

} // namespace hipshot
