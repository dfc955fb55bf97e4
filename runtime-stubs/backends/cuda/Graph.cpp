#include "backends/cuda/Graph.h"

#include "backends/cuda/Parameters.h"
#include "support/Overloaded.h"

namespace hipshot::cuda {

Graph::~Graph() {
  if (Executable)
    (void)Owner.call(cuGraphExecDestroy, Executable);
  if (Source)
    (void)Owner.call(cuGraphDestroy, Source);
}

Result Graph::addNode(const Command &Work, std::span<const NodeHandle> After) {
  NodeHandle *Added = &Nodes.emplace_back();
  auto Add = [&](auto Callee, auto... Parameters) {
    return Callee(Added, Source, After.data(), After.size(), Parameters...);
  };
  auto AddKernel = [&](const Dispatch &Kernel) {
    // The driver refuses such a node. The caller then replays the graph.
    if (Kernel.Attributes.Cooperative)
      return Result(Error::NotSupported);
    if (!Kernel.Attributes.Chained || After.empty())
      return Add(cuGraphAddKernelNode, PackedKernel(Kernel).get());
    static constexpr Edge Chain{.FromPort =
                                    CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC,
                                .Type = CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC};
    if (Result Code = cuGraphAddKernelNode(Added, Source, nullptr, 0,
                                           PackedKernel(Kernel).get()))
      return Code;
    return cuGraphAddDependencies(Source, After.data(), Added, &Chain, 1);
  };
  return std::visit(
      Overloaded{AddKernel,
                 [&](const Copy &Transfer) {
                   CopyNode Node = toNode(Transfer);
                   return Add(cuGraphAddMemcpyNode, &Node, Owner.handle());
                 },
                 [&](const Fill &Pattern) {
                   FillNode Node = toNode(Pattern);
                   return Add(cuGraphAddMemsetNode, &Node, Owner.handle());
                 },
                 [&](const HostCall &Call) {
                   HostNode Node = toNode(Call);
                   return Add(cuGraphAddHostNode, &Node);
                 },
                 [](ValueOperations) { return Result(Error::NotSupported); },
                 [&](std::monostate) { return Add(cuGraphAddEmptyNode); }},
      Work);
}

template <class Function, class... Values>
Status Graph::callWith(const Recording &Work, Function Callee,
                       Values... Arguments) {
  auto &Child = static_cast<Graph &>(*Work.Graph);
  std::lock_guard Lock(Child.Mutex);
  // A child graph may not allocate, for one. It can still be launched alone.
  return Owner.call(Callee, Arguments..., Child.Source).ok()
             ? Error::None
             : Error::NotSupported;
}

Status Graph::build(std::span<const GraphStep> Steps) {
  HIPSHOT_TRY(Owner.call(cuGraphCreate, &Source, 0));
  std::vector<NodeHandle> After;
  for (const GraphStep &Step : Steps) {
    After.clear();
    for (uint32_t Predecessor : Step.Predecessors)
      After.push_back(Nodes[Predecessor]);
    if (Step.Recorded)
      HIPSHOT_TRY(callWith(*Step.Recorded, cuGraphAddChildGraphNode,
                           &Nodes.emplace_back(), Source, After.data(),
                           After.size()));
    else
      HIPSHOT_TRY(Owner.call([&] { return addNode(Step.Work, After); }));
  }
  return Owner.call(cuGraphInstantiateWithFlags, &Executable, Source, 0);
}

Status Graph::launch(StreamHandle Stream) {
  std::unique_lock Lock(Mutex, std::defer_lock);
  if (IsRecorded) [[unlikely]] {
    Lock.lock();
    if (!Executable)
      HIPSHOT_TRY(
          Owner.call(cuGraphInstantiateWithFlags, &Executable, Source, 0));
  }
  return Owner.call(cuGraphLaunch, Executable, Stream);
}

Status Graph::replaceRecording(uint32_t Step, const Recording &Work) {
  return callWith(Work, cuGraphExecChildGraphNodeSetParams, Executable,
                  Nodes[Step]);
}

Status Graph::update(uint32_t Step, const Command &Work) {
  auto Set = [&](auto Callee, auto... Parameters) {
    return Owner.call(Callee, Executable, Nodes[Step], Parameters...);
  };
  return std::visit(
      Overloaded{
          [&](const Dispatch &Kernel) {
            return Set(cuGraphExecKernelNodeSetParams,
                       PackedKernel(Kernel).get());
          },
          [&](const Copy &Transfer) {
            CopyNode Node = toNode(Transfer);
            return Set(cuGraphExecMemcpyNodeSetParams, &Node, Owner.handle());
          },
          [&](const Fill &Pattern) {
            FillNode Node = toNode(Pattern);
            return Set(cuGraphExecMemsetNodeSetParams, &Node, Owner.handle());
          },
          [&](const HostCall &Call) {
            HostNode Node = toNode(Call);
            return Set(cuGraphExecHostNodeSetParams, &Node);
          },
          [](ValueOperations) { return Status(Error::NotSupported); },
          [](std::monostate) { return Status(); }},
      Work);
}

} // namespace hipshot::cuda
