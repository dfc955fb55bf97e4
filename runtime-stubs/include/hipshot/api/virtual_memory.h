// Reserving addresses, and mapping memory at them.
#pragma once

#include <hipshot/api/memory_pool.h>

typedef struct ihipMemGenericAllocationHandle *hipMemGenericAllocationHandle_t;

typedef enum hipMemAllocationGranularity_flags {
  hipMemAllocationGranularityMinimum,
  hipMemAllocationGranularityRecommended
} hipMemAllocationGranularity_flags;

typedef struct hipMemAllocationProp {
  hipMemAllocationType type;
  hipMemAllocationHandleType requestedHandleType;
  hipMemLocation location;
  void *win32HandleMetaData;
  struct {
    unsigned char compressionType, gpuDirectRDMACapable;
    unsigned short usage;
  } allocFlags;
} hipMemAllocationProp;

// Every flags argument and offset must be 0.
HIPSHOT_API(hipMemGetAllocationGranularity, size_t *granularity,
            const hipMemAllocationProp *properties,
            hipMemAllocationGranularity_flags option);
HIPSHOT_API(hipMemAddressReserve, void **ptr, size_t bytes, size_t alignment,
            void *wanted, unsigned long long flags);
HIPSHOT_API(hipMemAddressFree, void *ptr, size_t bytes);

HIPSHOT_API(hipMemCreate, hipMemGenericAllocationHandle_t *handle, size_t bytes,
            const hipMemAllocationProp *properties, unsigned long long flags);
/// The memory lasts for as long as it is mapped.
HIPSHOT_API(hipMemRelease, hipMemGenericAllocationHandle_t handle);
HIPSHOT_API(hipMemRetainAllocationHandle,
            hipMemGenericAllocationHandle_t *handle, void *ptr);
HIPSHOT_API(hipMemGetAllocationPropertiesFromHandle,
            hipMemAllocationProp *properties,
            hipMemGenericAllocationHandle_t handle);
/// Stores a file descriptor, an int, in *file.
HIPSHOT_API(hipMemExportToShareableHandle, void *file,
            hipMemGenericAllocationHandle_t handle,
            hipMemAllocationHandleType type, unsigned long long flags);
/// Takes the file descriptor's address, or its value cast to a pointer.
HIPSHOT_API(hipMemImportFromShareableHandle,
            hipMemGenericAllocationHandle_t *handle, void *file,
            hipMemAllocationHandleType type);

HIPSHOT_API(hipMemMap, void *ptr, size_t bytes, size_t offset,
            hipMemGenericAllocationHandle_t handle, unsigned long long flags);
// These two take one or more whole mappings.
HIPSHOT_API(hipMemUnmap, void *ptr, size_t bytes);
HIPSHOT_API(hipMemSetAccess, void *ptr, size_t bytes,
            const hipMemAccessDesc *access, size_t count);
HIPSHOT_API(hipMemGetAccess, unsigned long long *flags,
            const hipMemLocation *location, void *ptr);
