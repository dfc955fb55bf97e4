#include "graph/Frontier.h"

#include <algorithm>
#include <utility>

namespace hipshot {

static constexpr size_t LargestExactFrontier = 8;

NodeList liveNodes(const Graph &Target, const NodeHandles &Handles) {
  NodeList Nodes;
  Nodes.reserve(Handles.size());
  for (void *Each : Handles)
    if (GraphNode *Node;
        GraphNode::find(Each, Node).ok() && &Node->Owner == &Target)
      Nodes.push_back(Node);
  return Nodes;
}

Lanes::Place &Lanes::placeOf(const GraphNode &Node) {
  return Places.try_emplace(Node.Id, Place{Node.Id}).first->second;
}

/// A node or edge that the program removed may have held a lane together.
void Lanes::forgetIfCut(const Graph &Target) {
  if (std::exchange(SeenRemovals, Target.removals()) != Target.removals())
    Places = decltype(Places)();
}

void Lanes::add(const GraphNode &Added, const NodeList &After) {
  forgetIfCut(Added.Owner);
  for (const GraphNode *From : After)
    if (Place &Before = placeOf(*From); std::exchange(Before.IsLast, false)) {
      placeOf(Added).Lane = Before.Lane;
      return;
    }
}

void Lanes::keepLatest(const Graph &Target, NodeList &Nodes) {
  forgetIfCut(Target);
  std::unordered_map<uint64_t, uint64_t> Latest;
  for (const GraphNode *Node : Nodes) {
    uint64_t &Id = Latest[placeOf(*Node).Lane];
    Id = std::max(Id, Node->Id);
  }
  std::erase_if(Nodes, [&](const GraphNode *Node) {
    return Latest[placeOf(*Node).Lane] != Node->Id;
  });
}

/// Keeps the order, which the program sees.
static void dropRepeats(NodeList &Nodes) {
  NodeList Sorted = Nodes;
  std::ranges::sort(Sorted);
  std::vector<bool> Seen(Nodes.size());
  std::erase_if(Nodes, [&](GraphNode *Node) {
    auto Own = Seen[std::ranges::lower_bound(Sorted, Node) - Sorted.begin()];
    const bool IsRepeat = Own;
    Own = true;
    return IsRepeat;
  });
}

void Frontier::assign(NodeHandles Nodes) {
  Handles = std::move(Nodes);
  Tidy = Handles.size();
}

void Frontier::merge(const NodeHandles &More, const Graph &Target,
                     Lanes &Order) {
  Handles.insert(Handles.end(), More.begin(), More.end());
  if (Handles.size() > 2 * std::max(Tidy, LargestExactFrontier))
    get(Target, Order);
}

const NodeHandles &Frontier::get(const Graph &Target, Lanes &Order) {
  if (Tidy == Handles.size())
    return Handles;
  NodeList Nodes = liveNodes(Target, Handles);
  dropRepeats(Nodes);
  if (Nodes.size() > LargestExactFrontier)
    Order.keepLatest(Target, Nodes);

  Handles.clear();
  for (const GraphNode *Node : Nodes)
    Handles.push_back(Node->handle());
  Tidy = Handles.size();
  return Handles;
}

} // namespace hipshot
