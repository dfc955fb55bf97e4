// The structure of a graph: its nodes and edges, whatever they do.
#include "api/GraphHandles.h"
#include "graph/Dot.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

using namespace hipshot;

static Status findNodes(const hipGraphNode_t *Handles, size_t Count,
                        NodeList &Result) {
  HIPSHOT_TRY(require(Handles || Count == 0));
  for (hipGraphNode_t Each : std::span(Handles, Count))
    HIPSHOT_TRY(GraphNode::find(Each, Result.emplace_back()));
  return {};
}

Status hipshot::findDistinctNodes(const hipGraphNode_t *Handles, size_t Count,
                                  NodeList &Result) {
  HIPSHOT_TRY(findNodes(Handles, Count, Result));
  return require(std::set(Result.begin(), Result.end()).size() == Count);
}

/// Applies Change to every edge, or to none: Undo takes one change back.
static hipError_t changeEdges(hipGraph_t Handle, const hipGraphNode_t *From,
                              const hipGraphNode_t *To, size_t Count,
                              bool Change(GraphNode &, GraphNode &),
                              bool Undo(GraphNode &, GraphNode &)) {
  return with<Graph>(Handle, [&](Graph &Owner) {
    NodeList Sources, Targets;
    HIPSHOT_TRY(findNodes(From, Count, Sources));
    HIPSHOT_TRY(findNodes(To, Count, Targets));
    HIPSHOT_TRY(require(Owner.owns(Sources) && Owner.owns(Targets)));
    size_t Done = 0;
    while (Done < Count && Sources[Done] != Targets[Done] &&
           Change(*Sources[Done], *Targets[Done]))
      ++Done;
    if (Done == Count)
      return Status();
    while (Done-- > 0)
      Undo(*Sources[Done], *Targets[Done]);
    return Status(Error::InvalidValue);
  });
}

/// Fills the program's array of Count handles, with null beyond the nodes.
static void copyHandles(const NodeList &Nodes, hipGraphNode_t *Result,
                        size_t Count) {
  for (size_t Index = 0; Index < Count; ++Index)
    Result[Index] = static_cast<hipGraphNode_t>(
        Index < Nodes.size() ? Nodes[Index]->handle() : nullptr);
}

static Status list(const NodeList &Nodes, hipGraphNode_t *Result,
                   size_t *Count) {
  HIPSHOT_TRY(require(Count));
  if (!Result)
    return store(Count, Nodes.size());
  copyHandles(Nodes, Result, *Count);
  return store(Count, std::min(*Count, Nodes.size()));
}

hipError_t hipGraphCreate(hipGraph_t *Result, unsigned Flags) {
  if (!Result || Flags != 0)
    return finish(Error::InvalidValue);
  return finish(store(Result, (new Graph)->handle()));
}

hipError_t hipGraphDestroy(hipGraph_t Handle) {
  return with<Graph>(Handle, [](Graph &Doomed) -> Status {
    if (Doomed.Loans != 0)
      return Error::IllegalState;
    delete &Doomed;
    return {};
  });
}

hipError_t hipGraphClone(hipGraph_t *Result, hipGraph_t Handle) {
  return with<Graph>(Handle, [&](Graph &Original) {
    HIPSHOT_TRY(require(Result));
    return store(Result, Original.clone().release()->handle());
  });
}

hipError_t hipGraphNodeFindInClone(hipGraphNode_t *Result, hipGraphNode_t Node,
                                   hipGraph_t Handle) {
  return with<Graph>(Handle, [&](Graph &Clone) {
    GraphNode *Original = nullptr;
    HIPSHOT_TRY(GraphNode::find(Node, Original));
    const GraphNode *Found = Clone.findCopy(*Original);
    return Found ? store(Result, Found->handle()) : Error::InvalidValue;
  });
}

hipError_t hipGraphDestroyNode(hipGraphNode_t Handle) {
  return with<GraphNode>(Handle, [](GraphNode &Doomed) -> Status {
    const auto *Child = std::get_if<ChildGraph>(&Doomed.Work);
    if (Child && Child->Nodes->Loans > 1)
      return Error::IllegalState;
    Doomed.Owner.remove(Doomed);
    return {};
  });
}

hipError_t hipGraphNodeGetType(hipGraphNode_t Handle, hipGraphNodeType *Type) {
  // In the order of Operation.
  static constexpr hipGraphNodeType Types[] = {
      hipGraphNodeTypeKernel,     hipGraphNodeTypeMemcpy,
      hipGraphNodeTypeMemset,     hipGraphNodeTypeHost,
      hipGraphNodeTypeGraph,      hipGraphNodeTypeEmpty,
      hipGraphNodeTypeWaitEvent,  hipGraphNodeTypeEventRecord,
      hipGraphNodeTypeMemAlloc,   hipGraphNodeTypeMemFree,
      hipGraphNodeTypeBatchMemOp, hipGraphNodeTypeKernel};
  static_assert(std::size(Types) == std::variant_size_v<Operation>);
  return with<GraphNode>(Handle, [&](GraphNode &Node) {
    return store(Type, Types[Node.Work.index()]);
  });
}

hipError_t hipGraphDebugDotPrint(hipGraph_t Handle, const char *Path,
                                 unsigned Flags) {
  return with<Graph>(Handle, [&](Graph &Drawn) -> Status {
    HIPSHOT_TRY(require(Path));
    std::ofstream File(Path);
    const bool WasOpened = File.is_open();
    if ((File << toDot(Drawn, Flags != 0)).flush())
      return {};
    const std::string Cause = std::generic_category().message(errno);
    // No half of a graph is left.
    if (std::error_code Ignored; WasOpened) {
      File.close();
      std::filesystem::resize_file(Path, 0, Ignored);
    }
    return {toError(hipErrorOperatingSystem),
            "cannot write the graph to " + std::string(Path) + ": " + Cause +
                "; name a file that can be written"};
  });
}

hipError_t hipGraphAddDependencies(hipGraph_t Handle,
                                   const hipGraphNode_t *From,
                                   const hipGraphNode_t *To, size_t Count) {
  return changeEdges(Handle, From, To, Count, Graph::connect,
                     Graph::disconnect);
}

hipError_t hipGraphRemoveDependencies(hipGraph_t Handle,
                                      const hipGraphNode_t *From,
                                      const hipGraphNode_t *To, size_t Count) {
  return changeEdges(Handle, From, To, Count, Graph::disconnect,
                     Graph::connect);
}

hipError_t hipGraphGetNodes(hipGraph_t Handle, hipGraphNode_t *Result,
                            size_t *Count) {
  return with<Graph>(
      Handle, [&](Graph &Owner) { return list(Owner.nodes(), Result, Count); });
}

hipError_t hipGraphGetRootNodes(hipGraph_t Handle, hipGraphNode_t *Result,
                                size_t *Count) {
  return with<Graph>(Handle, [&](Graph &Owner) {
    NodeList Roots = Owner.nodes();
    std::erase_if(Roots,
                  [](auto *Node) { return !Node->Predecessors.empty(); });
    return list(Roots, Result, Count);
  });
}

hipError_t hipGraphGetEdges(hipGraph_t Handle, hipGraphNode_t *From,
                            hipGraphNode_t *To, size_t *Count) {
  return with<Graph>(Handle, [&](Graph &Owner) {
    HIPSHOT_TRY(require(Count && !From == !To));
    NodeList Sources, Targets;
    for (GraphNode *Source : Owner.nodes()) {
      for (GraphNode *Target : Source->Successors) {
        Sources.push_back(Source);
        Targets.push_back(Target);
      }
    }
    if (From)
      copyHandles(Sources, From, *Count);
    return list(Targets, To, Count);
  });
}

hipError_t hipGraphNodeGetDependencies(hipGraphNode_t Handle,
                                       hipGraphNode_t *Result, size_t *Count) {
  return with<GraphNode>(Handle, [&](GraphNode &Node) {
    return list({Node.Predecessors.begin(), Node.Predecessors.end()}, Result,
                Count);
  });
}

hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t Handle,
                                         hipGraphNode_t *Result,
                                         size_t *Count) {
  return with<GraphNode>(Handle, [&](GraphNode &Node) {
    return list({Node.Successors.begin(), Node.Successors.end()}, Result,
                Count);
  });
}
