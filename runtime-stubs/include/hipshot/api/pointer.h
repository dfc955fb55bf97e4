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
  HIP_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
  HIP_POINTER_ATTRIBUTE_DEVICE_POINTER,
  HIP_POINTER_ATTRIBUTE_HOST_POINTER,
  HIP_POINTER_ATTRIBUTE_IS_MANAGED = 8,
  HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
  HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11,
  HIP_POINTER_ATTRIBUTE_RANGE_SIZE,
  HIP_POINTER_ATTRIBUTE_MAPPED
} hipPointer_attribute;

HIPSHOT_API(hipPointerGetAttributes, hipPointerAttribute_t *attributes,
            const void *ptr);
HIPSHOT_API(hipPointerGetAttribute, void *value, hipPointer_attribute attribute,
            hipDeviceptr_t ptr);
HIPSHOT_API(hipMemGetAddressRange, hipDeviceptr_t *base, size_t *bytes,
            hipDeviceptr_t ptr);
HIPSHOT_API(hipMemPtrGetInfo, void *ptr, size_t *bytes);
