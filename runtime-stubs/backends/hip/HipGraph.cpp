#include "backends/hip/HipGraph.h"

#include "backends/hip/HipModule.h"
#include "backends/hip/HipStream.h"

namespace hipshot::amd {

namespace {

hipKernelNodeParams toKernelNode(const Dispatch &Work,
                                 PackedArguments &Packed) {
  const auto &[Grid, Block, SharedBytes] = Work.Shape;
  hipKernelNodeParams Node{};
  // The library takes a module's function wherever it takes a `&kernel`.
  Node.func = HipFunction::of(Work);
  Node.gridDim = {Grid.X, Grid.Y, Grid.Z};
  Node.blockDim = {Block.X, Block.Y, Block.Z};
  Node.sharedMemBytes = SharedBytes;
  Node.extra = Packed.List;
  return Node;
}

/// The library's graphs do not set up the device heap for a kernel whose
/// arguments come as a buffer; only a launch in a stream does.
bool fitsNode(const Dispatch &Work) {
  return !Work.Attributes.Cooperative && !HipFunction::usesHeap(Work);
}

/// Adds the node for one command.
struct NodeAdder {
  hipGraphNode_t &Result;
  hipGraph_t Graph;
  const std::vector<hipGraphNode_t> &After;

  Status add(const auto &Function, auto... Parameters) const {
    return Function(&Result, Graph, After.data(), After.size(), Parameters...);
  }

  Status operator()(std::monostate) const { return add(Amd.GraphAddEmptyNode); }

  Status operator()(const Dispatch &Work) const {
    // The caller then replays the graph in a stream.
    if (!fitsNode(Work))
      return Error::NotSupported;
    PackedArguments Packed(Work);
    hipKernelNodeParams Node = toKernelNode(Work, Packed);
    return add(Amd.GraphAddKernelNode, &Node);
  }

  Status operator()(const Copy &Work) const {
    if (isOneRow(Work))
      return add(Amd.GraphAddMemcpyNode1D, Work.To, Work.From, Work.Width,
                 hipMemcpyDefault);
    hipMemcpy3DParms Node = toBox(Work);
    return add(Amd.GraphAddMemcpyNode, &Node);
  }

  Status operator()(const Fill &Work) const {
    hipMemsetParams Node{.dst = Work.To,
                         .elementSize = Work.ElementSize,
                         .height = Work.Height,
                         .pitch = Work.Pitch,
                         .value = Work.Value,
                         .width = Work.Width / Work.ElementSize};
    return add(Amd.GraphAddMemsetNode, &Node);
  }

  Status operator()(ValueOperations) const { return Error::NotSupported; }

  Status operator()(const HostCall &Work) const {
    hipHostNodeParams Node{Work.Function, Work.Data};
    return add(Amd.GraphAddHostNode, &Node);
  }
};

} // namespace

HipGraph::~HipGraph() {
  if (Executable)
    Amd.GraphExecDestroy(Executable).print();
  if (Source)
    Amd.GraphDestroy(Source).print();
}

Status HipGraph::build(std::span<const GraphStep> Steps) {
  DeviceScope Scope(Ordinal);
  HIPSHOT_TRY(Amd.GraphCreate(&Source, 0));
  std::vector<hipGraphNode_t> After;
  for (const GraphStep &Step : Steps) {
    After.clear();
    for (uint32_t Predecessor : Step.Predecessors)
      After.push_back(Nodes[Predecessor]);
    HIPSHOT_TRY(
        std::visit(NodeAdder{Nodes.emplace_back(), Source, After}, Step.Work));
  }
  return Amd.GraphInstantiateWithFlags(&Executable, Source, 0);
}

Status HipGraph::update(uint32_t Step, const Command &Change) {
  // The caller then builds a new graph.
  if (!std::holds_alternative<Dispatch>(Change))
    return Error::NotSupported;
  const auto &Work = std::get<Dispatch>(Change);
  if (!fitsNode(Work))
    return Error::NotSupported;
  DeviceScope Scope(Ordinal);
  PackedArguments Packed(Work);
  hipKernelNodeParams Node = toKernelNode(Work, Packed);
  return Amd.GraphExecKernelNodeSetParams(Executable, Nodes[Step], &Node);
}

} // namespace hipshot::amd
