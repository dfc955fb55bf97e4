// Streams, and host functions that run in stream order.
#pragma once

#include <hipshot/api/types.h>

#define hipStreamDefault 0x00
#define hipStreamNonBlocking 0x01

typedef void (*hipStreamCallback_t)(hipStream_t stream, hipError_t status,
                                    void *userData);

HIPSHOT_API(hipStreamCreate, hipStream_t *stream);
HIPSHOT_API(hipStreamCreateWithFlags, hipStream_t *stream, unsigned flags);
HIPSHOT_API(hipStreamCreateWithPriority, hipStream_t *stream, unsigned flags,
            int priority);
/// The mask has a bit for each multiprocessor that the stream may use.
HIPSHOT_API(hipExtStreamCreateWithCUMask, hipStream_t *stream, uint32_t words,
            const uint32_t *mask);
HIPSHOT_STREAM_API(hipExtStreamGetCUMask, hipStream_t stream, uint32_t words,
                   uint32_t *mask);
HIPSHOT_API(hipDeviceGetStreamPriorityRange, int *least, int *greatest);
HIPSHOT_API(hipStreamDestroy, hipStream_t stream);

HIPSHOT_STREAM_API(hipStreamGetFlags, hipStream_t stream, unsigned *flags);
HIPSHOT_STREAM_API(hipStreamGetPriority, hipStream_t stream, int *priority);
HIPSHOT_API(hipStreamGetDevice, hipStream_t stream, hipDevice_t *device);
/// The same, as a result that is -1 for an invalid stream.
HIPSHOT_EXTERN_C int hipGetStreamDeviceId(hipStream_t stream)
    HIPSHOT_SYMBOL("hipGetStreamDeviceId");

HIPSHOT_STREAM_API(hipStreamQuery, hipStream_t stream);
HIPSHOT_STREAM_API(hipStreamSynchronize, hipStream_t stream);
HIPSHOT_STREAM_API(hipStreamWaitEvent, hipStream_t stream, hipEvent_t event,
                   unsigned flags HIPSHOT_DEFAULT(0));
HIPSHOT_STREAM_API(hipLaunchHostFunc, hipStream_t stream, hipHostFn_t function,
                   void *userData);
HIPSHOT_STREAM_API(hipStreamAddCallback, hipStream_t stream,
                   hipStreamCallback_t callback, void *userData,
                   unsigned flags);
