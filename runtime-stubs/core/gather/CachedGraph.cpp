#include "core/gather/CachedGraph.h"

#include "core/Device.h"

#include <cstring>

namespace hipshot::gather {

std::unique_ptr<CachedGraph> CachedGraph::build(Device &On, Launches Work) {
  auto Built = std::make_unique<CachedGraph>();
  for (const Dispatch &Each : Work)
    Built->Arguments.append(static_cast<const char *>(Each.Arguments),
                            Each.ArgumentBytes);
  const char *Own = Built->Arguments.data();
  for (uint32_t I = 0; I != Work.size(); ++I) {
    Dispatch Node = Work[I];
    Node.Arguments = Own;
    Node.Chained &= I != 0;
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
        (I != 0 && Node.Chained != Work[I].Chained))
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
    Wanted.Chained = Node.Chained;
    HIPSHOT_TRY(Graph->update(I, Wanted));
    std::memcpy(Own, Wanted.Arguments, Node.ArgumentBytes);
    Node.Shape = Wanted.Shape;
    ++Patched;
  }
  return To.send(*Graph, {Steps, Submission::Gathered});
}

} // namespace hipshot::gather
