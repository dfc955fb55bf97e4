#include "api/GraphHandles.h"
#include "graph/Executable.h"

#include <utility>

using namespace hipshot;

static Status instantiate(hipGraphExec_t *Result, hipGraph_t Handle,
                          uint64_t Flags) {
  // Each launch reuses the graph's memory, and no node has a priority.
  constexpr uint64_t Known = hipGraphInstantiateFlagAutoFreeOnLaunch |
                             hipGraphInstantiateFlagUseNodePriority;
  Graph *Source = nullptr;
  HIPSHOT_TRY(Graph::find(Handle, Source));
  HIPSHOT_TRY(require(Result && (Flags & ~Known) == 0));
  if (!Source->Instance.expired())
    return {Error::NotSupported,
            "a graph that allocates or frees memory already has an "
            "executable; destroy that first"};
  std::unique_ptr<Executable> Made;
  HIPSHOT_TRY(Executable::create(*Source, Flags, Made));
  if (followsAmd() && Made->allocatesOrFrees())
    Source->Instance = Made->Token = std::make_shared<char>();
  return store(Result, Made.release()->handle());
}

/// Only kernels, copies and fills can be switched off.
static Status findSwitchable(hipGraphNode_t Handle, GraphNode *&Result) {
  HIPSHOT_TRY(GraphNode::find(Handle, Result));
  const Operation &Work = Result->Work;
  return require(std::holds_alternative<KernelCall>(Work) ||
                 std::holds_alternative<Copy>(Work) ||
                 std::holds_alternative<Fill>(Work));
}

hipError_t hipGraphInstantiate(hipGraphExec_t *Result, hipGraph_t Handle,
                               hipGraphNode_t *ErrorNode, char *Log,
                               size_t LogBytes) {
  const Status Outcome = instantiate(Result, Handle, 0);
  if (ErrorNode)
    *ErrorNode = nullptr;
  if (Log && LogBytes != 0)
    Log[Outcome.message().copy(Log, LogBytes - 1)] = '\0';
  return finish(Outcome);
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *Result,
                                        hipGraph_t Handle,
                                        unsigned long long Flags) {
  return finish(instantiate(Result, Handle, Flags));
}

hipError_t hipGraphInstantiateWithParams(hipGraphExec_t *Result,
                                         hipGraph_t Handle,
                                         hipGraphInstantiateParams *Given) {
  if (!Given)
    return finish(Error::InvalidValue);
  Given->errNode_out = nullptr;
  hipError_t Code = hipGraphInstantiateWithFlags(
      Result, Handle, Given->flags & ~uint64_t{hipGraphInstantiateFlagUpload});
  if (Code == hipSuccess && (Given->flags & hipGraphInstantiateFlagUpload)) {
    Code = hipGraphUpload(*Result, Given->uploadStream);
    if (Code != hipSuccess)
      (void)hipGraphExecDestroy(std::exchange(*Result, nullptr));
  }
  Given->result_out = Code == hipSuccess ? hipGraphInstantiateSuccess
                                         : hipGraphInstantiateError;
  return Code;
}

hipError_t hipGraphExecGetFlags(hipGraphExec_t Handle,
                                unsigned long long *Flags) {
  return with<Executable>(
      Handle, [&](Executable &Exec) { return store(Flags, Exec.flags()); });
}

hipError_t hipGraphExecDestroy(hipGraphExec_t Handle) {
  return with<Executable>(Handle, [](Executable &Doomed) {
    delete &Doomed;
    return Status();
  });
}

hipError_t hipGraphExecUpdate(hipGraphExec_t Handle, hipGraph_t GraphHandle,
                              hipGraphNode_t *ErrorNode,
                              hipGraphExecUpdateResult *Result) {
  return with<Executable>(Handle, [&](Executable &Exec) {
    Graph *Source = nullptr;
    HIPSHOT_TRY(Graph::find(GraphHandle, Source));
    HIPSHOT_TRY(require(ErrorNode && Result));
    Mismatch Problem;
    Status Outcome = Exec.update(*Source, Problem);
    const GraphNode *Culprit = Source->findNode(Problem.Id);
    *ErrorNode =
        static_cast<hipGraphNode_t>(Culprit ? Culprit->handle() : nullptr);
    if (Problem.Reason == Mismatch::Topology)
      *Result = hipGraphExecUpdateErrorTopologyChanged;
    else if (Problem.Reason == Mismatch::NodeType)
      *Result = hipGraphExecUpdateErrorNodeTypeChanged;
    else
      *Result =
          Outcome.ok() ? hipGraphExecUpdateSuccess : hipGraphExecUpdateError;
    return Outcome;
  });
}

hipError_t hipGraphNodeSetEnabled(hipGraphExec_t Handle, hipGraphNode_t Node,
                                  unsigned Enabled) {
  return with<Executable>(Handle, [&](Executable &Exec) {
    GraphNode *Original = nullptr;
    HIPSHOT_TRY(findSwitchable(Node, Original));
    return Exec.setEnabled(*Original, Enabled != 0);
  });
}

hipError_t hipGraphNodeGetEnabled(hipGraphExec_t Handle, hipGraphNode_t Node,
                                  unsigned *Result) {
  return with<Executable>(Handle, [&](Executable &Exec) {
    GraphNode *Original = nullptr;
    bool Enabled = false;
    HIPSHOT_TRY(findSwitchable(Node, Original));
    HIPSHOT_TRY(Exec.isEnabled(*Original, Enabled));
    return store(Result, Enabled);
  });
}

static hipError_t onStream(hipGraphExec_t Handle, hipStream_t StreamHandle,
                           Status (Executable::*Action)(Stream &)) {
  return withStreamHandle(StreamHandle, [&](Stream &On) {
    Executable *Exec = nullptr;
    HIPSHOT_TRY(Executable::find(Handle, Exec));
    return (Exec->*Action)(On);
  });
}

hipError_t hipGraphUpload(hipGraphExec_t Handle, hipStream_t StreamHandle) {
  return onStream(Handle, StreamHandle, &Executable::upload);
}

hipError_t hipGraphLaunch(hipGraphExec_t Handle, hipStream_t StreamHandle) {
  return onStream(Handle, StreamHandle, &Executable::launch);
}
