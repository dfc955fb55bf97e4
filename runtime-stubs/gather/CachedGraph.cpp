#include "gather/CachedGraph.h"

#include "memory/Memory.h"
#include "plan/ChainRule.h"
#include "plan/Effects.h"
#include "plan/Plan.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace hipshot::gather {

/// A graph's first node has nothing to be chained to.
static LaunchAttributes attributesOf(Launches Work, size_t Index) {
  LaunchAttributes Own = Work[Index].Attributes;
  Own.Chained &= Index != 0;
  return Own;
}

std::unique_ptr<CachedGraph> CachedGraph::build(Device &On, Launches Work) {
  auto Built = std::make_unique<CachedGraph>();
  for (const Dispatch &Each : Work)
    Built->Arguments.append(static_cast<const char *>(Each.Arguments),
                            Each.ArgumentBytes);
  const char *Own = Built->Arguments.data();
  for (uint32_t I = 0; I != Work.size(); ++I) {
    Dispatch Node = Work[I];
    Node.Arguments = Own;
    Node.Attributes = attributesOf(Work, I);
    Own += Node.ArgumentBytes;
    GraphStep &Step = Built->Steps.emplace_back(GraphStep{Node, {}});
    if (I != 0)
      Step.Predecessors = {I - 1};
  }
  if (!On.backend().createGraph(Built->Steps, Built->Graph).ok())
    return nullptr;
  return Built;
}

bool CachedGraph::fits(Launches Work) const {
  if (Work.size() != Steps.size())
    return false;
  for (size_t I = 0; I != Work.size(); ++I) {
    const auto &Node = std::get<Dispatch>(Steps[I].Work);
    if (Node.Entry != Work[I].Entry ||
        Node.ArgumentBytes != Work[I].ArgumentBytes ||
        Node.Attributes != attributesOf(Work, I))
      return false;
  }
  return true;
}

Status CachedGraph::launch(Channel &To, Launches Work, size_t &Patched) {
  char *Own = Arguments.data();
  for (uint32_t I = 0; I != Work.size(); Own += Work[I++].ArgumentBytes) {
    auto &Node = std::get<Dispatch>(Steps[I].Work);
    Dispatch Wanted = Work[I];
    if (Node.Shape == Wanted.Shape &&
        std::memcmp(Own, Wanted.Arguments, Node.ArgumentBytes) == 0)
      continue;
    Wanted.Attributes = Node.Attributes;
    Epoch = 0;
    HIPSHOT_TRY(Graph->update(I, Wanted));
    std::memcpy(Own, Wanted.Arguments, Node.ArgumentBytes);
    Node.Shape = Wanted.Shape;
    ++Patched;
  }
  if (uint64_t Now = allocationEpoch(); std::exchange(Epoch, Now) != Now) {
    Spread.reset();
    Repeats = 0;
  }
  ++Repeats;
  return Spread ? To.send(*Spread, {SpreadSteps, Submission::Gathered})
                : To.send(*Graph, {Steps, Submission::Gathered});
}

void CachedGraph::spread(Device &On) {
  uint64_t DeviceThreads =
      uint64_t(On.info().Multiprocessors) * On.info().MaxMultiprocessorThreads;
  std::vector<GraphStep> Unchained = Steps;
  std::vector<optimiser::Node> Effects;
  for (GraphStep &Step : Unchained) {
    auto &Node = std::get<Dispatch>(Step.Work);
    // Kernels that fill the device would only share out its cache.
    if (Node.Shape.Grid.volume() >
        DeviceThreads / 2 / Node.Shape.Block.volume())
      return;
    Node.Attributes.Chained = false;
    Effects.push_back(effectsOf(Step.Work));
  }
  SpreadSteps = optimiseSteps(Unchained, std::move(Effects)).Steps;
  if (std::ranges::equal(SpreadSteps, Steps, {}, &GraphStep::Predecessors,
                         &GraphStep::Predecessors))
    return;
  chainDispatches(On, SpreadSteps);
  if (!On.backend().createGraph(SpreadSteps, Spread).ok())
    Spread.reset();
}

} // namespace hipshot::gather
