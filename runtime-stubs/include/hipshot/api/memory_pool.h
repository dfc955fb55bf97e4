// Allocating and freeing in stream order, from pools that keep freed memory.
#pragma once

#include <hipshot/api/types.h>

/// The reuse policies are int; the threshold and the counts are uint64_t.
typedef enum hipMemPoolAttr {
  hipMemPoolReuseFollowEventDependencies = 1,
  hipMemPoolReuseAllowOpportunistic,
  hipMemPoolReuseAllowInternalDependencies,
  hipMemPoolAttrReleaseThreshold,
  hipMemPoolAttrReservedMemCurrent,
  hipMemPoolAttrReservedMemHigh,
  hipMemPoolAttrUsedMemCurrent,
  hipMemPoolAttrUsedMemHigh
} hipMemPoolAttr;

typedef enum hipMemLocationType {
  hipMemLocationTypeInvalid,
  hipMemLocationTypeDevice
} hipMemLocationType;

typedef struct hipMemLocation {
  hipMemLocationType type;
  int id;
} hipMemLocation;

typedef enum hipMemAccessFlags {
  hipMemAccessFlagsProtNone,
  hipMemAccessFlagsProtRead,
  hipMemAccessFlagsProtReadWrite = 3
} hipMemAccessFlags;

typedef struct hipMemAccessDesc {
  hipMemLocation location;
  hipMemAccessFlags flags;
} hipMemAccessDesc;

typedef enum hipMemAllocationType {
  hipMemAllocationTypeInvalid,
  hipMemAllocationTypePinned
} hipMemAllocationType;

typedef enum hipMemAllocationHandleType {
  hipMemHandleTypeNone,
  hipMemHandleTypePosixFileDescriptor,
  hipMemHandleTypeWin32,
  hipMemHandleTypeWin32Kmt = 4
} hipMemAllocationHandleType;

typedef struct hipMemPoolProps {
  hipMemAllocationType allocType;
  hipMemAllocationHandleType handleTypes;
  hipMemLocation location;
  void *win32SecurityAttributes;
  size_t maxSize;
  unsigned char reserved[56];
} hipMemPoolProps;

HIPSHOT_STREAM_API(hipMallocAsync, void **ptr, size_t bytes,
                   hipStream_t stream);
HIPSHOT_STREAM_API(hipMallocFromPoolAsync, void **ptr, size_t bytes,
                   hipMemPool_t pool, hipStream_t stream);
HIPSHOT_STREAM_API(hipFreeAsync, void *ptr, hipStream_t stream);

HIPSHOT_API(hipDeviceGetDefaultMemPool, hipMemPool_t *pool, int device);
HIPSHOT_API(hipDeviceGetMemPool, hipMemPool_t *pool, int device);
HIPSHOT_API(hipDeviceSetMemPool, int device, hipMemPool_t pool);
HIPSHOT_API(hipMemPoolCreate, hipMemPool_t *pool,
            const hipMemPoolProps *properties);
HIPSHOT_API(hipMemPoolDestroy, hipMemPool_t pool);
HIPSHOT_API(hipMemPoolGetAttribute, hipMemPool_t pool, hipMemPoolAttr attribute,
            void *value);
HIPSHOT_API(hipMemPoolSetAttribute, hipMemPool_t pool, hipMemPoolAttr attribute,
            void *value);
HIPSHOT_API(hipMemPoolTrimTo, hipMemPool_t pool, size_t bytesToKeep);
HIPSHOT_API(hipMemPoolSetAccess, hipMemPool_t pool,
            const hipMemAccessDesc *access, size_t count);
HIPSHOT_API(hipMemPoolGetAccess, hipMemAccessFlags *flags, hipMemPool_t pool,
            hipMemLocation *location);

#ifdef __cplusplus
extern "C++" {
template <class _Type>
hipError_t hipMallocAsync(_Type **ptr, size_t bytes, hipStream_t stream) {
  return hipMallocAsync((void **)ptr, bytes, stream);
}
template <class _Type>
hipError_t hipMallocAsync(_Type **ptr, size_t bytes, hipMemPool_t pool,
                          hipStream_t stream) {
  return hipMallocFromPoolAsync((void **)ptr, bytes, pool, stream);
}
template <class _Type>
hipError_t hipMallocFromPoolAsync(_Type **ptr, size_t bytes, hipMemPool_t pool,
                                  hipStream_t stream) {
  return hipMallocFromPoolAsync((void **)ptr, bytes, pool, stream);
}
}
#endif
