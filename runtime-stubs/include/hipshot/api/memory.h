// Allocating device, pinned and managed memory.
#pragma once

#include <hipshot/api/types.h>

#define hipHostMallocDefault 0x0
#define hipHostMallocPortable 0x1
#define hipHostMallocMapped 0x2
#define hipHostMallocWriteCombined 0x4
#define hipHostMallocNumaUser 0x20000000
#define hipHostMallocCoherent 0x40000000
#define hipHostMallocNonCoherent 0x80000000
#define hipHostAllocDefault 0x0
#define hipHostAllocPortable 0x1
#define hipHostAllocMapped 0x2
#define hipHostAllocWriteCombined 0x4

#define hipExtHostAllocNumaUser 0x20000000
#define hipExtHostAllocCoherent 0x40000000
#define hipExtHostAllocNonCoherent 0x80000000

#define hipDeviceMallocDefault 0x0
#define hipDeviceMallocFinegrained 0x1
#define hipMallocSignalMemory 0x2
#define hipDeviceMallocUncached 0x3
#define hipDeviceMallocContiguous 0x4

#define hipHostRegisterDefault 0x0
#define hipHostRegisterPortable 0x1
#define hipHostRegisterMapped 0x2
#define hipHostRegisterIoMemory 0x4
#define hipHostRegisterReadOnly 0x8
#define hipExtHostRegisterCoarseGrained 0x8

#define hipMemAttachGlobal 0x1
#define hipMemAttachHost 0x2
#define hipMemAttachSingle 0x4

typedef enum hipMemoryAdvise {
  hipMemAdviseSetReadMostly = 1,
  hipMemAdviseUnsetReadMostly,
  hipMemAdviseSetPreferredLocation,
  hipMemAdviseUnsetPreferredLocation,
  hipMemAdviseSetAccessedBy,
  hipMemAdviseUnsetAccessedBy,
  hipMemAdviseSetCoarseGrain = 100,
  hipMemAdviseUnsetCoarseGrain
} hipMemoryAdvise;

/// Each gives an int, and AccessedBy one for each device.
typedef enum hipMemRangeAttribute {
  hipMemRangeAttributeReadMostly = 1,
  hipMemRangeAttributePreferredLocation,
  hipMemRangeAttributeAccessedBy,
  hipMemRangeAttributeLastPrefetchLocation,
  hipMemRangeAttributeCoherencyMode = 100
} hipMemRangeAttribute;

typedef enum hipMemRangeCoherencyMode {
  hipMemRangeCoherencyModeFineGrain,
  hipMemRangeCoherencyModeCoarseGrain,
  hipMemRangeCoherencyModeIndeterminate
} hipMemRangeCoherencyMode;

HIPSHOT_API(hipMalloc, void **ptr, size_t bytes);
HIPSHOT_API(hipExtMallocWithFlags, void **ptr, size_t bytes, unsigned flags);
HIPSHOT_API(hipMallocPitch, void **ptr, size_t *pitch, size_t width,
            size_t height);
HIPSHOT_API(hipMemAllocPitch, hipDeviceptr_t *ptr, size_t *pitch, size_t width,
            size_t height, unsigned elementBytes);
HIPSHOT_API(hipMalloc3D, hipPitchedPtr *ptr, hipExtent extent);
HIPSHOT_API(hipFree, void *ptr);
HIPSHOT_API(hipMemGetInfo, size_t *freeBytes, size_t *totalBytes);

HIPSHOT_API(hipHostMalloc, void **ptr, size_t bytes,
            unsigned flags HIPSHOT_DEFAULT(hipHostMallocDefault));
HIPSHOT_API(hipHostAlloc, void **ptr, size_t bytes,
            unsigned flags HIPSHOT_DEFAULT(hipHostAllocDefault));
HIPSHOT_API(hipExtHostAlloc, void **ptr, size_t bytes, unsigned flags);
HIPSHOT_API(hipMallocHost, void **ptr, size_t bytes);
HIPSHOT_API(hipMemAllocHost, void **ptr, size_t bytes);
HIPSHOT_API(hipHostFree, void *ptr);
HIPSHOT_API(hipFreeHost, void *ptr);
HIPSHOT_API(hipHostRegister, void *ptr, size_t bytes, unsigned flags);
HIPSHOT_API(hipHostUnregister, void *ptr);
HIPSHOT_API(hipHostGetDevicePointer, void **devicePtr, void *hostPtr,
            unsigned flags);
HIPSHOT_API(hipHostGetFlags, unsigned *flags, void *hostPtr);

HIPSHOT_API(hipMallocManaged, void **ptr, size_t bytes,
            unsigned flags HIPSHOT_DEFAULT(hipMemAttachGlobal));
HIPSHOT_STREAM_API(hipMemPrefetchAsync, const void *ptr, size_t bytes,
                   int device, hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_API(hipMemAdvise, const void *ptr, size_t bytes, hipMemoryAdvise advice,
            int device);
HIPSHOT_API(hipMemRangeGetAttribute, void *value, size_t valueBytes,
            hipMemRangeAttribute attribute, const void *ptr, size_t bytes);
HIPSHOT_API(hipMemRangeGetAttributes, void **values, size_t *valueBytes,
            hipMemRangeAttribute *attributes, size_t count, const void *ptr,
            size_t bytes);
HIPSHOT_API(hipStreamAttachMemAsync, hipStream_t stream, void *ptr,
            size_t bytes HIPSHOT_DEFAULT(0),
            unsigned flags HIPSHOT_DEFAULT(hipMemAttachSingle));

#ifdef __cplusplus
// The same, for a pointer of any type. Users wrap this header in extern "C".
extern "C++" {
template <class _Type> hipError_t hipMalloc(_Type **ptr, size_t bytes) {
  return hipMalloc((void **)ptr, bytes);
}
template <class _Type>
hipError_t hipMallocPitch(_Type **ptr, size_t *pitch, size_t width,
                          size_t height) {
  return hipMallocPitch((void **)ptr, pitch, width, height);
}
template <class _Type>
hipError_t hipHostMalloc(_Type **ptr, size_t bytes, unsigned flags = 0) {
  return hipHostMalloc((void **)ptr, bytes, flags);
}
template <class _Type>
hipError_t hipHostAlloc(_Type **ptr, size_t bytes, unsigned flags = 0) {
  return hipHostAlloc((void **)ptr, bytes, flags);
}
template <class _Type>
hipError_t hipMallocHost(_Type **ptr, size_t bytes, unsigned flags = 0) {
  return hipHostMalloc((void **)ptr, bytes, flags);
}
template <class _Type>
hipError_t hipHostGetDevicePointer(_Type **devicePtr, void *hostPtr,
                                   unsigned flags) {
  return hipHostGetDevicePointer((void **)devicePtr, hostPtr, flags);
}
template <class _Type>
hipError_t hipMallocManaged(_Type **ptr, size_t bytes,
                            unsigned flags = hipMemAttachGlobal) {
  return hipMallocManaged((void **)ptr, bytes, flags);
}
}
#endif
