#include "graph/Flatten.h"

#include <deque>

namespace hipshot {
namespace {

/// One graph that is being listed. Its parents wait on a stack, which may be
/// deeper than the thread's own could hold.
class Level {
public:
  Level(const Graph &Source, std::vector<FlatNode> &Result)
      : Result(Result), Scope(Result.size()), Remaining(Source.size()) {
    for (const auto &[Id, Node] : Source.byId())
      if (Node.Predecessors.empty())
        Ready.insert(&Node);
  }

  /// Lists nodes up to the start of a child graph, which it returns.
  const Graph *advance() {
    while (!Ready.empty()) {
      Current = Ready.extract(Ready.begin()).value();
      if (const auto *Child = std::get_if<ChildGraph>(&Current->Work)) {
        Result.push_back({.Predecessors = takePredecessors()});
        return Child->Nodes.get();
      }
      finish({.Work = Current->Work,
              .Needs = Current->Needs,
              .Predecessors = takePredecessors()});
    }
    return nullptr;
  }

  /// Lists the node whose graph Child has just listed.
  void resumeAfter(Level &Child) {
    const uint32_t Start = Child.Scope - 1;
    Child.Sinks.insert(Child.Sinks.begin(), Start);
    finish({.Nested = uint32_t(Result.size() - Start),
            .Predecessors = std::move(Child.Sinks)});
  }

  bool isComplete() const { return Remaining == 0; }

private:
  std::vector<uint32_t> takePredecessors() {
    if (!Current->Predecessors.empty())
      return std::move(Listed.extract(Current).mapped());
    return Scope == 0 ? std::vector<uint32_t>() : std::vector{Scope - 1};
  }

  void finish(FlatNode Flat) {
    for (const GraphNode *To : Current->Successors) {
      std::vector<uint32_t> &Before = Listed[To];
      Before.reserve(To->Predecessors.size());
      Before.push_back(Result.size());
      if (Before.size() == To->Predecessors.size())
        Ready.insert(To);
    }
    if (Current->Successors.empty())
      Sinks.push_back(Result.size());
    Flat.Id = Current->Id;
    Flat.Scope = Scope;
    Result.push_back(std::move(Flat));
    --Remaining;
  }

  std::vector<FlatNode> &Result;
  const uint32_t Scope;
  size_t Remaining;
  const GraphNode *Current = nullptr;
  std::set<const GraphNode *, IsOlder> Ready;
  /// Where each node's predecessors were listed, for those listed so far.
  std::map<const GraphNode *, std::vector<uint32_t>> Listed;
  std::vector<uint32_t> Sinks;
};

} // namespace

Status flatten(const Graph &Source, std::vector<FlatNode> &Result) {
  const size_t Count = Source.expandedSize();
  if (Count > MaxExpandedNodes)
    return {Error::OutOfMemory,
            "a graph has more than " + std::to_string(MaxExpandedNodes) +
                " nodes once its child graphs are expanded; divide it"};
  Result.clear();
  Result.reserve(Count);

  std::deque<Level> Levels;
  Levels.emplace_back(Source, Result);
  while (!Levels.empty()) {
    if (const Graph *Child = Levels.back().advance()) {
      Levels.emplace_back(*Child, Result);
      continue;
    }
    if (!Levels.back().isComplete())
      return {Error::InvalidValue,
              "a graph's dependencies form a cycle; remove one of its edges"};
    if (Levels.size() > 1)
      Levels[Levels.size() - 2].resumeAfter(Levels.back());
    Levels.pop_back();
  }
  return {};
}

} // namespace hipshot
