// Writing a word in stream order, and holding a stream until a word has a
// value.
#pragma once

#include <hipshot/api/graph.h>

#define hipStreamWaitValueGte 0x0
#define hipStreamWaitValueEq 0x1
#define hipStreamWaitValueAnd 0x2
#define hipStreamWaitValueNor 0x3

typedef enum hipStreamBatchMemOpType {
  hipStreamMemOpWaitValue32 = 1,
  hipStreamMemOpWriteValue32,
  hipStreamMemOpFlushRemoteWrites,
  hipStreamMemOpWaitValue64,
  hipStreamMemOpWriteValue64,
  hipStreamMemOpBarrier
} hipStreamBatchMemOpType;

typedef union hipStreamBatchMemOpParams_union {
  hipStreamBatchMemOpType operation;
  struct {
    hipStreamBatchMemOpType operation;
    hipDeviceptr_t address;
    __extension__ union {
      uint32_t value;
      uint64_t value64;
    };
    unsigned flags;
    hipDeviceptr_t alias;
  } waitValue, writeValue;
  struct {
    hipStreamBatchMemOpType operation;
    unsigned flags;
  } flushRemoteWrites, memoryBarrier;
  uint64_t pad[6];
} hipStreamBatchMemOpParams;

typedef struct hipBatchMemOpNodeParams {
  hipCtx_t ctx;
  unsigned count;
  hipStreamBatchMemOpParams *paramArray;
  unsigned flags;
} hipBatchMemOpNodeParams;

HIPSHOT_STREAM_API(hipStreamWaitValue32, hipStream_t stream, void *ptr,
                   uint32_t value, unsigned flags,
                   uint32_t mask HIPSHOT_DEFAULT(~0U));
HIPSHOT_STREAM_API(hipStreamWaitValue64, hipStream_t stream, void *ptr,
                   uint64_t value, unsigned flags,
                   uint64_t mask HIPSHOT_DEFAULT(~0ULL));
HIPSHOT_STREAM_API(hipStreamWriteValue32, hipStream_t stream, void *ptr,
                   uint32_t value, unsigned flags);
HIPSHOT_STREAM_API(hipStreamWriteValue64, hipStream_t stream, void *ptr,
                   uint64_t value, unsigned flags);
/// Takes up to 256 waits and writes, and queues all of them or none.
HIPSHOT_STREAM_API(hipStreamBatchMemOp, hipStream_t stream, unsigned count,
                   hipStreamBatchMemOpParams *operations, unsigned flags);

HIPSHOT_API(hipGraphAddBatchMemOpNode, hipGraphNode_t *node, hipGraph_t graph,
            const hipGraphNode_t *after, size_t count,
            const hipBatchMemOpNodeParams *params);
/// The operations belong to the node, and last until it is set or destroyed.
HIPSHOT_API(hipGraphBatchMemOpNodeGetParams, hipGraphNode_t node,
            hipBatchMemOpNodeParams *params);
HIPSHOT_API(hipGraphBatchMemOpNodeSetParams, hipGraphNode_t node,
            const hipBatchMemOpNodeParams *params);
HIPSHOT_API(hipGraphExecBatchMemOpNodeSetParams, hipGraphExec_t exec,
            hipGraphNode_t node, const hipBatchMemOpNodeParams *params);
