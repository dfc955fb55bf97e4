// The structure of graphs, and their execution (docs/graphs.md).
#pragma once

#include <hipshot/api/types.h>

typedef struct ihipGraph *hipGraph_t;
typedef struct hipGraphNode *hipGraphNode_t;
typedef struct hipGraphExec *hipGraphExec_t;

typedef enum hipGraphNodeType {
  hipGraphNodeTypeKernel,
  hipGraphNodeTypeMemcpy,
  hipGraphNodeTypeMemset,
  hipGraphNodeTypeHost,
  hipGraphNodeTypeGraph,
  hipGraphNodeTypeEmpty,
  hipGraphNodeTypeWaitEvent,
  hipGraphNodeTypeEventRecord,
  hipGraphNodeTypeExtSemaphoreSignal,
  hipGraphNodeTypeExtSemaphoreWait,
  hipGraphNodeTypeMemAlloc,
  hipGraphNodeTypeMemFree,
  hipGraphNodeTypeMemcpyFromSymbol,
  hipGraphNodeTypeMemcpyToSymbol,
  hipGraphNodeTypeCount,
  /// HIP 6.3 has such nodes, and no name for their type.
  hipGraphNodeTypeBatchMemOp = 14
} hipGraphNodeType;

typedef enum hipGraphInstantiateFlags {
  hipGraphInstantiateFlagAutoFreeOnLaunch = 1,
  hipGraphInstantiateFlagUpload = 2,
  hipGraphInstantiateFlagDeviceLaunch = 4,
  hipGraphInstantiateFlagUseNodePriority = 8
} hipGraphInstantiateFlags;

typedef enum hipGraphExecUpdateResult {
  hipGraphExecUpdateSuccess,
  hipGraphExecUpdateError,
  hipGraphExecUpdateErrorTopologyChanged,
  hipGraphExecUpdateErrorNodeTypeChanged,
  hipGraphExecUpdateErrorFunctionChanged,
  hipGraphExecUpdateErrorParametersChanged,
  hipGraphExecUpdateErrorNotSupported,
  hipGraphExecUpdateErrorUnsupportedFunctionChange
} hipGraphExecUpdateResult;

typedef enum hipGraphInstantiateResult {
  hipGraphInstantiateSuccess,
  hipGraphInstantiateError,
  hipGraphInstantiateInvalidStructure,
  hipGraphInstantiateNodeOperationNotSupported,
  hipGraphInstantiateMultipleDevicesNotSupported
} hipGraphInstantiateResult;

typedef struct hipGraphInstantiateParams {
  hipGraphNode_t errNode_out;
  unsigned long long flags;
  hipGraphInstantiateResult result_out;
  hipStream_t uploadStream;
} hipGraphInstantiateParams;

typedef enum hipGraphDebugDotFlags {
  hipGraphDebugDotFlagsVerbose = 0x1,
  hipGraphDebugDotFlagsKernelNodeParams = 0x4,
  hipGraphDebugDotFlagsMemcpyNodeParams = 0x8,
  hipGraphDebugDotFlagsMemsetNodeParams = 0x10,
  hipGraphDebugDotFlagsHostNodeParams = 0x20,
  hipGraphDebugDotFlagsEventNodeParams = 0x40,
  hipGraphDebugDotFlagsExtSemasSignalNodeParams = 0x80,
  hipGraphDebugDotFlagsExtSemasWaitNodeParams = 0x100,
  hipGraphDebugDotFlagsKernelNodeAttributes = 0x200,
  hipGraphDebugDotFlagsHandles = 0x400
} hipGraphDebugDotFlags;

HIPSHOT_API(hipGraphCreate, hipGraph_t *graph, unsigned flags);
HIPSHOT_API(hipGraphDestroy, hipGraph_t graph);
HIPSHOT_API(hipGraphClone, hipGraph_t *clone, hipGraph_t graph);
HIPSHOT_API(hipGraphNodeFindInClone, hipGraphNode_t *copy, hipGraphNode_t node,
            hipGraph_t clone);
HIPSHOT_API(hipGraphDestroyNode, hipGraphNode_t node);
HIPSHOT_API(hipGraphNodeGetType, hipGraphNode_t node, hipGraphNodeType *type);
/// Writes the graph in Graphviz's language.
HIPSHOT_API(hipGraphDebugDotPrint, hipGraph_t graph, const char *path,
            unsigned flags);

HIPSHOT_API(hipGraphAddDependencies, hipGraph_t graph,
            const hipGraphNode_t *from, const hipGraphNode_t *to, size_t count);
HIPSHOT_API(hipGraphRemoveDependencies, hipGraph_t graph,
            const hipGraphNode_t *from, const hipGraphNode_t *to, size_t count);

// Given null for the nodes, each of these only counts them.
HIPSHOT_API(hipGraphGetNodes, hipGraph_t graph, hipGraphNode_t *nodes,
            size_t *count);
HIPSHOT_API(hipGraphGetRootNodes, hipGraph_t graph, hipGraphNode_t *nodes,
            size_t *count);
HIPSHOT_API(hipGraphGetEdges, hipGraph_t graph, hipGraphNode_t *from,
            hipGraphNode_t *to, size_t *count);
HIPSHOT_API(hipGraphNodeGetDependencies, hipGraphNode_t node,
            hipGraphNode_t *nodes, size_t *count);
HIPSHOT_API(hipGraphNodeGetDependentNodes, hipGraphNode_t node,
            hipGraphNode_t *nodes, size_t *count);

HIPSHOT_API(hipGraphInstantiate, hipGraphExec_t *exec, hipGraph_t graph,
            hipGraphNode_t *errorNode, char *log, size_t logBytes);
HIPSHOT_API(hipGraphInstantiateWithFlags, hipGraphExec_t *exec,
            hipGraph_t graph, unsigned long long flags);
HIPSHOT_STREAM_API(hipGraphInstantiateWithParams, hipGraphExec_t *exec,
                   hipGraph_t graph, hipGraphInstantiateParams *params);
HIPSHOT_API(hipGraphExecGetFlags, hipGraphExec_t exec,
            unsigned long long *flags);
HIPSHOT_API(hipGraphExecDestroy, hipGraphExec_t exec);
HIPSHOT_API(hipGraphExecUpdate, hipGraphExec_t exec, hipGraph_t graph,
            hipGraphNode_t *errorNode, hipGraphExecUpdateResult *result);
HIPSHOT_API(hipGraphNodeSetEnabled, hipGraphExec_t exec, hipGraphNode_t node,
            unsigned enabled);
HIPSHOT_API(hipGraphNodeGetEnabled, hipGraphExec_t exec, hipGraphNode_t node,
            unsigned *enabled);
HIPSHOT_STREAM_API(hipGraphUpload, hipGraphExec_t exec, hipStream_t stream);
HIPSHOT_STREAM_API(hipGraphLaunch, hipGraphExec_t exec, hipStream_t stream);
