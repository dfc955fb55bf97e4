// Recording the work put into streams as a graph.
#pragma once

#include <hipshot/api/graph.h>

typedef enum hipStreamCaptureMode {
  hipStreamCaptureModeGlobal,
  hipStreamCaptureModeThreadLocal,
  hipStreamCaptureModeRelaxed
} hipStreamCaptureMode;

typedef enum hipStreamCaptureStatus {
  hipStreamCaptureStatusNone,
  hipStreamCaptureStatusActive,
  hipStreamCaptureStatusInvalidated
} hipStreamCaptureStatus;

typedef enum hipStreamUpdateCaptureDependenciesFlags {
  hipStreamAddCaptureDependencies,
  hipStreamSetCaptureDependencies
} hipStreamUpdateCaptureDependenciesFlags;

typedef struct hipGraphEdgeData hipGraphEdgeData;

HIPSHOT_STREAM_API(hipStreamBeginCapture, hipStream_t stream,
                   hipStreamCaptureMode mode);
/// edgeData must be null.
HIPSHOT_STREAM_API(hipStreamBeginCaptureToGraph, hipStream_t stream,
                   hipGraph_t graph, const hipGraphNode_t *after,
                   const hipGraphEdgeData *edgeData, size_t count,
                   hipStreamCaptureMode mode);
HIPSHOT_STREAM_API(hipStreamEndCapture, hipStream_t stream, hipGraph_t *graph);

HIPSHOT_STREAM_API(hipStreamIsCapturing, hipStream_t stream,
                   hipStreamCaptureStatus *status);
HIPSHOT_STREAM_API(hipStreamGetCaptureInfo, hipStream_t stream,
                   hipStreamCaptureStatus *status, unsigned long long *id);
HIPSHOT_STREAM_API(hipStreamGetCaptureInfo_v2, hipStream_t stream,
                   hipStreamCaptureStatus *status,
                   unsigned long long *id HIPSHOT_DEFAULT(nullptr),
                   hipGraph_t *graph HIPSHOT_DEFAULT(nullptr),
                   const hipGraphNode_t **nodes HIPSHOT_DEFAULT(nullptr),
                   size_t *count HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipStreamUpdateCaptureDependencies, hipStream_t stream,
                   hipGraphNode_t *nodes, size_t count,
                   unsigned flags HIPSHOT_DEFAULT(0));
HIPSHOT_API(hipThreadExchangeStreamCaptureMode, hipStreamCaptureMode *mode);
