// Events: points in a stream that can be waited for and timed.
#pragma once

#include <hipshot/api/types.h>

#define hipEventDefault 0x0
#define hipEventBlockingSync 0x1
#define hipEventDisableTiming 0x2
#define hipEventInterprocess 0x4
#define hipEventDisableSystemFence 0x20000000
#define hipEventReleaseToDevice 0x40000000
#define hipEventReleaseToSystem 0x80000000

HIPSHOT_API(hipEventCreate, hipEvent_t *event);
HIPSHOT_API(hipEventCreateWithFlags, hipEvent_t *event, unsigned flags);
HIPSHOT_API(hipEventDestroy, hipEvent_t event);
HIPSHOT_STREAM_API(hipEventRecord, hipEvent_t event,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_API(hipEventQuery, hipEvent_t event);
HIPSHOT_API(hipEventSynchronize, hipEvent_t event);
HIPSHOT_API(hipEventElapsedTime, float *milliseconds, hipEvent_t start,
            hipEvent_t stop);
