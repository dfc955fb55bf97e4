// Asking which allocation an address lies in.
#pragma once

#include <hipshot/api/types.h>

typedef enum hipMemoryType {
  hipMemoryTypeUnregistered,
  hipMemoryTypeHost,
  hipMemoryTypeDevice,
  hipMemoryTypeManaged,
  hipMemoryTypeArray = 10,
  hipMemoryTypeUnified
} hipMemoryType;

typedef struct hipPointerAttribute_t {
  hipMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
  int isManaged;
  unsigned allocationFlags;
} hipPointerAttribute_t;

typedef enum hipPointer_attribute {
  HIP_POINTER_ATTRIBUTE_CONTEXT = 1,
  HIP_POINTER_ATTRIBUTE_MEMORY_TYPE,
  HIP_POINTER_ATTRIBUTE_DEVICE_POINTER,
  HIP_POINTER_ATTRIBUTE_HOST_POINTER,
  HIP_POINTER_ATTRIBUTE_P2P_TOKENS,
  HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS,
  HIP_POINTER_ATTRIBUTE_BUFFER_ID,
  HIP_POINTER_ATTRIBUTE_IS_MANAGED,
  HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
  HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE,
  HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR,
  HIP_POINTER_ATTRIBUTE_RANGE_SIZE,
  HIP_POINTER_ATTRIBUTE_MAPPED,
  HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES,
  HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE,
  HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS,
  HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE
} hipPointer_attribute;

HIPSHOT_API(hipPointerGetAttributes, hipPointerAttribute_t *attributes,
            const void *ptr);
HIPSHOT_API(hipPointerGetAttribute, void *value, hipPointer_attribute attribute,
            hipDeviceptr_t ptr);
/// Only HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS can be set.
HIPSHOT_API(hipPointerSetAttribute, const void *value,
            hipPointer_attribute attribute, hipDeviceptr_t ptr);
HIPSHOT_API(hipDrvPointerGetAttributes, unsigned count,
            hipPointer_attribute *attributes, void **values,
            hipDeviceptr_t ptr);
HIPSHOT_API(hipMemGetAddressRange, hipDeviceptr_t *base, size_t *bytes,
            hipDeviceptr_t ptr);
HIPSHOT_API(hipMemPtrGetInfo, void *ptr, size_t *bytes);
