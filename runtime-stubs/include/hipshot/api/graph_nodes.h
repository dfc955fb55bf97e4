// Each kind of graph node: adding one, reading and setting its parameters, and
// setting them in an executable graph. A node keeps a copy of its parameters.
#pragma once

#include <hipshot/api/copy.h>
#include <hipshot/api/graph.h>
#include <hipshot/api/memory_pool.h>

typedef struct hipKernelNodeParams {
  dim3 blockDim;
  void **extra;
  void *func;
  dim3 gridDim;
  void **kernelParams;
  unsigned sharedMemBytes;
} hipKernelNodeParams;

/// The width counts elements, and the pitch bytes.
typedef struct hipMemsetParams {
  void *dst;
  unsigned elementSize;
  size_t height, pitch;
  unsigned value;
  size_t width;
} hipMemsetParams;

typedef struct hipHostNodeParams {
  hipHostFn_t fn;
  void *userData;
} hipHostNodeParams;

/// Access can only be given to the memory's own device. Adding the node sets
/// dptr.
typedef struct hipMemAllocNodeParams {
  hipMemPoolProps poolProps;
  const hipMemAccessDesc *accessDescs;
  size_t accessDescCount, bytesize;
  void *dptr;
} hipMemAllocNodeParams;

typedef struct hipMemcpyNodeParams {
  int flags, reserved[3];
  hipMemcpy3DParms copyParams;
} hipMemcpyNodeParams;

typedef struct hipChildGraphNodeParams {
  hipGraph_t graph;
} hipChildGraphNodeParams;

typedef struct hipEventWaitNodeParams {
  hipEvent_t event;
} hipEventWaitNodeParams;

typedef struct hipEventRecordNodeParams {
  hipEvent_t event;
} hipEventRecordNodeParams;

typedef struct hipMemFreeNodeParams {
  void *dptr;
} hipMemFreeNodeParams;

/// The parameters of a node of any type.
typedef struct hipGraphNodeParams {
  hipGraphNodeType type;
  int reserved0[3];
  __extension__ union {
    long long reserved1[29];
    hipKernelNodeParams kernel;
    hipMemcpyNodeParams memcpy;
    hipMemsetParams memset;
    hipHostNodeParams host;
    hipChildGraphNodeParams graph;
    hipEventWaitNodeParams eventWait;
    hipEventRecordNodeParams eventRecord;
    hipMemAllocNodeParams alloc;
    hipMemFreeNodeParams free;
  };
  long long reserved2;
} hipGraphNodeParams;

#define HIPSHOT_NEW_NODE                                                       \
  hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after,         \
      size_t count

/// Declares the three functions that take one kind of parameters.
#define HIPSHOT_NODE_API(add, set, setInExec, ...)                             \
  HIPSHOT_API(add, HIPSHOT_NEW_NODE, __VA_ARGS__);                             \
  HIPSHOT_API(set, hipGraphNode_t node, __VA_ARGS__);                          \
  HIPSHOT_API(setInExec, hipGraphExec_t exec, hipGraphNode_t node, __VA_ARGS__)

/// An allocation or a free can only be added, and a child graph cannot be
/// replaced except in an executable graph.
HIPSHOT_NODE_API(hipGraphAddNode, hipGraphNodeSetParams,
                 hipGraphExecNodeSetParams, hipGraphNodeParams *params);

HIPSHOT_API(hipGraphAddEmptyNode, HIPSHOT_NEW_NODE);

HIPSHOT_NODE_API(hipGraphAddKernelNode, hipGraphKernelNodeSetParams,
                 hipGraphExecKernelNodeSetParams,
                 const hipKernelNodeParams *params);
/// The arguments belong to the node, and last until it is set or destroyed.
HIPSHOT_API(hipGraphKernelNodeGetParams, hipGraphNode_t node,
            hipKernelNodeParams *params);

HIPSHOT_NODE_API(hipGraphAddMemcpyNode, hipGraphMemcpyNodeSetParams,
                 hipGraphExecMemcpyNodeSetParams,
                 const hipMemcpy3DParms *params);
HIPSHOT_NODE_API(hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D,
                 hipGraphExecMemcpyNodeSetParams1D, void *dst, const void *src,
                 size_t bytes, hipMemcpyKind kind);
HIPSHOT_NODE_API(hipGraphAddMemcpyNodeToSymbol,
                 hipGraphMemcpyNodeSetParamsToSymbol,
                 hipGraphExecMemcpyNodeSetParamsToSymbol, const void *symbol,
                 const void *src, size_t bytes, size_t offset,
                 hipMemcpyKind kind);
HIPSHOT_NODE_API(hipGraphAddMemcpyNodeFromSymbol,
                 hipGraphMemcpyNodeSetParamsFromSymbol,
                 hipGraphExecMemcpyNodeSetParamsFromSymbol, void *dst,
                 const void *symbol, size_t bytes, size_t offset,
                 hipMemcpyKind kind);
HIPSHOT_API(hipGraphMemcpyNodeGetParams, hipGraphNode_t node,
            hipMemcpy3DParms *params);

HIPSHOT_NODE_API(hipGraphAddMemsetNode, hipGraphMemsetNodeSetParams,
                 hipGraphExecMemsetNodeSetParams,
                 const hipMemsetParams *params);
HIPSHOT_API(hipGraphMemsetNodeGetParams, hipGraphNode_t node,
            hipMemsetParams *params);

HIPSHOT_NODE_API(hipGraphAddHostNode, hipGraphHostNodeSetParams,
                 hipGraphExecHostNodeSetParams,
                 const hipHostNodeParams *params);
HIPSHOT_API(hipGraphHostNodeGetParams, hipGraphNode_t node,
            hipHostNodeParams *params);

HIPSHOT_NODE_API(hipGraphAddEventRecordNode, hipGraphEventRecordNodeSetEvent,
                 hipGraphExecEventRecordNodeSetEvent, hipEvent_t event);
HIPSHOT_API(hipGraphEventRecordNodeGetEvent, hipGraphNode_t node,
            hipEvent_t *event);
HIPSHOT_NODE_API(hipGraphAddEventWaitNode, hipGraphEventWaitNodeSetEvent,
                 hipGraphExecEventWaitNodeSetEvent, hipEvent_t event);
HIPSHOT_API(hipGraphEventWaitNodeGetEvent, hipGraphNode_t node,
            hipEvent_t *event);

HIPSHOT_API(hipGraphAddMemAllocNode, HIPSHOT_NEW_NODE,
            hipMemAllocNodeParams *params);
HIPSHOT_API(hipGraphMemAllocNodeGetParams, hipGraphNode_t node,
            hipMemAllocNodeParams *params);
HIPSHOT_API(hipGraphAddMemFreeNode, HIPSHOT_NEW_NODE, void *ptr);
/// Stores the freed pointer in *ptr.
HIPSHOT_API(hipGraphMemFreeNodeGetParams, hipGraphNode_t node, void *ptr);

/// The node holds a clone of the child.
HIPSHOT_API(hipGraphAddChildGraphNode, HIPSHOT_NEW_NODE, hipGraph_t child);
HIPSHOT_API(hipGraphChildGraphNodeGetGraph, hipGraphNode_t node,
            hipGraph_t *child);
HIPSHOT_API(hipGraphExecChildGraphNodeSetParams, hipGraphExec_t exec,
            hipGraphNode_t node, hipGraph_t child);

#undef HIPSHOT_NODE_API
#undef HIPSHOT_NEW_NODE

#ifdef __cplusplus
// The symbol copies, given the variable itself. AMD has no such overloads, so
// programs pass these names to std::bind. In HIP source only a call sees them.
#if defined(__HIP__)
// clang-format off
#define hipGraphAddMemcpyNodeToSymbol(...) __hipGraphAddMemcpyNodeToSymbol(__VA_ARGS__)
#define hipGraphAddMemcpyNodeFromSymbol(...) __hipGraphAddMemcpyNodeFromSymbol(__VA_ARGS__)
#define hipGraphMemcpyNodeSetParamsToSymbol(...) __hipGraphMemcpyNodeSetParamsToSymbol(__VA_ARGS__)
#define hipGraphMemcpyNodeSetParamsFromSymbol(...) __hipGraphMemcpyNodeSetParamsFromSymbol(__VA_ARGS__)
#define hipGraphExecMemcpyNodeSetParamsToSymbol(...) __hipGraphExecMemcpyNodeSetParamsToSymbol(__VA_ARGS__)
#define hipGraphExecMemcpyNodeSetParamsFromSymbol(...) __hipGraphExecMemcpyNodeSetParamsFromSymbol(__VA_ARGS__)
// clang-format on
#endif

extern "C++" {
namespace __hipshot {
/// A variable stands for its address, and `&variable` for itself.
template <class _Type> const void *symbolOf(_Type &variable) {
  return (const void *)&variable;
}
inline const void *symbolOf(const void *const &address) { return address; }
inline const void *symbolOf(const void *&address) { return address; }
/// For NULL.
inline const void *symbolOf(long &&) { return nullptr; }
} // namespace __hipshot
#define __HIPSHOT_ADDRESS __hipshot::symbolOf(static_cast<_Type &&>(symbol))

template <class _Type>
hipError_t hipGraphAddMemcpyNodeToSymbol(hipGraphNode_t *node, hipGraph_t graph,
                                         const hipGraphNode_t *after,
                                         size_t count, _Type &&symbol,
                                         const void *src, size_t bytes,
                                         size_t offset, hipMemcpyKind kind) {
  return (hipGraphAddMemcpyNodeToSymbol)(node, graph, after, count,
                                         __HIPSHOT_ADDRESS, src, bytes, offset,
                                         kind);
}
template <class _Type>
hipError_t
hipGraphAddMemcpyNodeFromSymbol(hipGraphNode_t *node, hipGraph_t graph,
                                const hipGraphNode_t *after, size_t count,
                                void *dst, _Type &&symbol, size_t bytes,
                                size_t offset, hipMemcpyKind kind) {
  return (hipGraphAddMemcpyNodeFromSymbol)(node, graph, after, count, dst,
                                           __HIPSHOT_ADDRESS, bytes, offset,
                                           kind);
}
template <class _Type>
hipError_t hipGraphMemcpyNodeSetParamsToSymbol(hipGraphNode_t node,
                                               _Type &&symbol, const void *src,
                                               size_t bytes, size_t offset,
                                               hipMemcpyKind kind) {
  return (hipGraphMemcpyNodeSetParamsToSymbol)(node, __HIPSHOT_ADDRESS, src,
                                               bytes, offset, kind);
}
template <class _Type>
hipError_t hipGraphMemcpyNodeSetParamsFromSymbol(hipGraphNode_t node, void *dst,
                                                 _Type &&symbol, size_t bytes,
                                                 size_t offset,
                                                 hipMemcpyKind kind) {
  return (hipGraphMemcpyNodeSetParamsFromSymbol)(node, dst, __HIPSHOT_ADDRESS,
                                                 bytes, offset, kind);
}
template <class _Type>
hipError_t hipGraphExecMemcpyNodeSetParamsToSymbol(
    hipGraphExec_t exec, hipGraphNode_t node, _Type &&symbol, const void *src,
    size_t bytes, size_t offset, hipMemcpyKind kind) {
  return (hipGraphExecMemcpyNodeSetParamsToSymbol)(exec, node,
                                                   __HIPSHOT_ADDRESS, src,
                                                   bytes, offset, kind);
}
template <class _Type>
hipError_t hipGraphExecMemcpyNodeSetParamsFromSymbol(
    hipGraphExec_t exec, hipGraphNode_t node, void *dst, _Type &&symbol,
    size_t bytes, size_t offset, hipMemcpyKind kind) {
  return (hipGraphExecMemcpyNodeSetParamsFromSymbol)(exec, node, dst,
                                                     __HIPSHOT_ADDRESS, bytes,
                                                     offset, kind);
}
#undef __HIPSHOT_ADDRESS
}
#endif
