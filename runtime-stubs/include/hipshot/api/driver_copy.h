// Copies and fills with the parameters of CUDA's driver API, in streams and in
// graphs.
#pragma once

#include <hipshot/api/graph.h>
#include <hipshot/api/pointer.h>

typedef struct hip_Memcpy2D {
  size_t srcXInBytes, srcY;
  hipMemoryType srcMemoryType;
  const void *srcHost;
  hipDeviceptr_t srcDevice;
  struct hipArray *srcArray;
  size_t srcPitch;
  size_t dstXInBytes, dstY;
  hipMemoryType dstMemoryType;
  void *dstHost;
  hipDeviceptr_t dstDevice;
  struct hipArray *dstArray;
  size_t dstPitch;
  size_t WidthInBytes, Height;
} hip_Memcpy2D;

typedef struct HIP_MEMCPY3D {
  size_t srcXInBytes, srcY, srcZ, srcLOD;
  hipMemoryType srcMemoryType;
  const void *srcHost;
  hipDeviceptr_t srcDevice;
  struct hipArray *srcArray;
  size_t srcPitch, srcHeight;
  size_t dstXInBytes, dstY, dstZ, dstLOD;
  hipMemoryType dstMemoryType;
  void *dstHost;
  hipDeviceptr_t dstDevice;
  struct hipArray *dstArray;
  size_t dstPitch, dstHeight;
  size_t WidthInBytes, Height, Depth;
} HIP_MEMCPY3D;

/// The width counts elements, and the pitch bytes.
typedef struct HIP_MEMSET_NODE_PARAMS {
  hipDeviceptr_t dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
} HIP_MEMSET_NODE_PARAMS;

HIPSHOT_STREAM_API(hipMemcpyParam2D, const hip_Memcpy2D *copy);
HIPSHOT_STREAM_API(hipMemcpyParam2DAsync, const hip_Memcpy2D *copy,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipDrvMemcpy2DUnaligned, const hip_Memcpy2D *copy);
HIPSHOT_STREAM_API(hipDrvMemcpy3D, const HIP_MEMCPY3D *copy);
HIPSHOT_STREAM_API(hipDrvMemcpy3DAsync, const HIP_MEMCPY3D *copy,
                   hipStream_t stream);

// The addresses decide the device, so these do not look at the context.
HIPSHOT_API(hipDrvGraphAddMemcpyNode, hipGraphNode_t *node, hipGraph_t graph,
            const hipGraphNode_t *after, size_t count, const HIP_MEMCPY3D *copy,
            hipCtx_t context);
HIPSHOT_API(hipDrvGraphMemcpyNodeGetParams, hipGraphNode_t node,
            HIP_MEMCPY3D *copy);
HIPSHOT_API(hipDrvGraphMemcpyNodeSetParams, hipGraphNode_t node,
            const HIP_MEMCPY3D *copy);
HIPSHOT_API(hipDrvGraphExecMemcpyNodeSetParams, hipGraphExec_t exec,
            hipGraphNode_t node, const HIP_MEMCPY3D *copy, hipCtx_t context);
HIPSHOT_API(hipDrvGraphAddMemsetNode, hipGraphNode_t *node, hipGraph_t graph,
            const hipGraphNode_t *after, size_t count,
            const HIP_MEMSET_NODE_PARAMS *fill, hipCtx_t context);
HIPSHOT_API(hipDrvGraphExecMemsetNodeSetParams, hipGraphExec_t exec,
            hipGraphNode_t node, const HIP_MEMSET_NODE_PARAMS *fill,
            hipCtx_t context);
HIPSHOT_API(hipDrvGraphAddMemFreeNode, hipGraphNode_t *node, hipGraph_t graph,
            const hipGraphNode_t *after, size_t count, hipDeviceptr_t ptr);
