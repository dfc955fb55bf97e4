// Graphs of the test double. Nodes run in the order in which they were added.
#include "Fake.h"

#include <span>

namespace hipshot::cuda {

using Work = decltype(OpaqueNode::Run);

static Work workOf(const CopyNode &Box) {
  return [Box](StreamHandle Stream, size_t, bool) {
    fake::cuMemcpy3DAsync(&Box, Stream);
  };
}

static Work workOf(const FillNode &Fill) {
  return
      [Fill](StreamHandle Stream, size_t, bool) { fake::fill(Fill, Stream); };
}

static Work workOf(const HostNode &Call) {
  return [Call](StreamHandle Stream, size_t, bool) {
    fake::cuLaunchHostFunc(Stream, Call.Function, Call.Data);
  };
}

static Work workOf(GraphHandle Child) {
  std::vector<Work> Copies;
  Copies.reserve(Child->Nodes.size());
  for (NodeHandle Node : Child->Nodes)
    Copies.push_back(Node->Run);
  return [Copies](StreamHandle Stream, size_t Stack, bool) {
    for (const Work &Run : Copies)
      Run(Stream, Stack, false);
  };
}

static void addEdge(GraphHandle Graph, NodeHandle From, NodeHandle To) {
  fake::require(From->Number < To->Number && Graph->Nodes[From->Number] == From,
                fake::InvalidValue, "it is no earlier node of this graph");
  To->After += " " + std::to_string(From->Number);
}

static NodeHandle addNode(GraphHandle Graph, const char *Kind,
                          std::span<const NodeHandle> After, Work Run) {
  auto *Node = new OpaqueNode;
  Node->Number = Graph->Nodes.size();
  Node->Kind = Kind;
  Node->Run = std::move(Run);
  for (NodeHandle From : After)
    addEdge(Graph, From, Node);
  return Graph->Nodes.emplace_back(Node);
}

static void updateNode(ExecutableHandle Executable, NodeHandle Node,
                       const char *Kind, Work Run) {
  fake::require(Node->Number < Executable->Sources.size() &&
                    Executable->Sources[Node->Number] == Node &&
                    Node->Kind == Kind,
                fake::InvalidValue, "the graph has no such node");
  Executable->Nodes[Node->Number].Run = std::move(Run);
  fake::record("update %s node %zu of graph %d", Kind, Node->Number,
               Executable->Number);
}

void fake::cuGraphCreate(GraphHandle *Graph, unsigned) {
  *Graph = new OpaqueGraph;
}

void fake::cuGraphDestroy(GraphHandle Graph) {
  for (NodeHandle Node : Graph->Nodes)
    Node->Destroyed = true;
  Graph->Destroyed = true;
}

void fake::cuGraphGetNodes(GraphHandle Graph, NodeHandle *Nodes,
                           size_t *Count) {
  require(!Nodes, InvalidValue, "the double only counts nodes");
  *Count = Graph->Nodes.size();
}

void fake::cuGraphAddKernelNode(NodeHandle *Node, GraphHandle Graph,
                                const NodeHandle *After, size_t Count,
                                const KernelNode *Kernel) {
  *Node = addNode(Graph, "kernel", {After, Count}, Launch(*Kernel));
}

void fake::cuGraphAddMemcpyNode(NodeHandle *Node, GraphHandle Graph,
                                const NodeHandle *After, size_t Count,
                                const CopyNode *Box, ContextHandle) {
  *Node = addNode(Graph, "copy", {After, Count}, workOf(*Box));
}

void fake::cuGraphAddMemsetNode(NodeHandle *Node, GraphHandle Graph,
                                const NodeHandle *After, size_t Count,
                                const FillNode *Fill, ContextHandle) {
  *Node = addNode(Graph, "fill", {After, Count}, workOf(*Fill));
}

void fake::cuGraphAddHostNode(NodeHandle *Node, GraphHandle Graph,
                              const NodeHandle *After, size_t Count,
                              const HostNode *Call) {
  *Node = addNode(Graph, "host", {After, Count}, workOf(*Call));
}

void fake::cuGraphAddChildGraphNode(NodeHandle *Node, GraphHandle Graph,
                                    const NodeHandle *After, size_t Count,
                                    GraphHandle Child) {
  *Node = addNode(Graph, "graph", {After, Count}, workOf(Child));
}

void fake::cuGraphAddEmptyNode(NodeHandle *Node, GraphHandle Graph,
                               const NodeHandle *After, size_t Count) {
  *Node = addNode(Graph, "empty", {After, Count},
                  [](StreamHandle, size_t, bool) {});
}

void fake::cuGraphAddDependencies(GraphHandle Graph, const NodeHandle *From,
                                  const NodeHandle *To, const Edge *Edges,
                                  size_t Count) {
  for (size_t I = 0; I != Count; ++I) {
    bool Chained =
        Edges && Edges[I].Type == CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC;
    require(!Chained ||
                (From[I]->Kind == "kernel" && To[I]->Kind == "kernel" &&
                 Edges[I].FromPort == CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC),
            InvalidValue, "a programmatic edge joins two kernels, by its port");
    addEdge(Graph, From[I], To[I]);
    To[I]->Chained |= Chained;
  }
}

void fake::cuGraphInstantiateWithFlags(ExecutableHandle *Result,
                                       GraphHandle Graph, unsigned long long) {
  static int Created = 0;
  ExecutableHandle Executable = *Result = create<OpaqueExecutable>();
  Executable->Number = ++Created;
  Executable->StackSize = current().Limits[StackSize];
  Executable->Sources = Graph->Nodes;
  record("instantiate graph %d of %zu nodes", Created, Graph->Nodes.size());
  for (NodeHandle Node : Graph->Nodes) {
    Executable->Nodes.push_back(*Node);
    record("  node %zu: %s%s%s%s", Node->Number, Node->Kind.c_str(),
           Node->Chained ? " chained" : "", Node->After.empty() ? "" : " after",
           Node->After.c_str());
  }
}

void fake::cuGraphExecDestroy(ExecutableHandle Executable) {
  Executable->Destroyed = true;
  Executable->Nodes.clear();
  record("destroy graph %d", Executable->Number);
}

void fake::cuGraphExecKernelNodeSetParams(ExecutableHandle Executable,
                                          NodeHandle Node,
                                          const KernelNode *Kernel) {
  updateNode(Executable, Node, "kernel", Launch(*Kernel));
}

void fake::cuGraphExecMemcpyNodeSetParams(ExecutableHandle Executable,
                                          NodeHandle Node, const CopyNode *Box,
                                          ContextHandle) {
  updateNode(Executable, Node, "copy", workOf(*Box));
}

void fake::cuGraphExecMemsetNodeSetParams(ExecutableHandle Executable,
                                          NodeHandle Node, const FillNode *Fill,
                                          ContextHandle) {
  updateNode(Executable, Node, "fill", workOf(*Fill));
}

void fake::cuGraphExecHostNodeSetParams(ExecutableHandle Executable,
                                        NodeHandle Node, const HostNode *Call) {
  updateNode(Executable, Node, "host", workOf(*Call));
}

void fake::cuGraphExecChildGraphNodeSetParams(ExecutableHandle Executable,
                                              NodeHandle Node,
                                              GraphHandle Child) {
  updateNode(Executable, Node, "graph", workOf(Child));
}

void fake::cuGraphLaunch(ExecutableHandle Executable, StreamHandle Stream) {
  record("run graph %d of %zu nodes on stream %d", Executable->Number,
         Executable->Nodes.size(), numberOf(Stream));
  // A host node releases the lock, and the graph may be changed meanwhile.
  for (const OpaqueNode &Node : std::vector(Executable->Nodes))
    Node.Run(Stream, Executable->StackSize, Node.Chained);
}

} // namespace hipshot::cuda
