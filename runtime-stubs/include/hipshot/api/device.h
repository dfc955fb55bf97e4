// Choosing, describing and configuring devices.
#pragma once

#include <hipshot/api/device_attributes.h>
#include <hipshot/api/device_properties.h>
#include <hipshot/api/types.h>

#define hipCpuDeviceId (-1)
#define hipInvalidDeviceId (-2)

#define hipDeviceScheduleAuto 0x0
#define hipDeviceScheduleSpin 0x1
#define hipDeviceScheduleYield 0x2
#define hipDeviceScheduleBlockingSync 0x4
#define hipDeviceScheduleMask 0x7
#define hipDeviceMapHost 0x8
#define hipDeviceLmemResizeToMax 0x10

typedef enum hipLimit_t {
  hipLimitStackSize,
  hipLimitPrintfFifoSize,
  hipLimitMallocHeapSize
} hipLimit_t;

typedef enum hipDeviceP2PAttr {
  hipDevP2PAttrPerformanceRank,
  hipDevP2PAttrAccessSupported,
  hipDevP2PAttrNativeAtomicSupported,
  hipDevP2PAttrHipArrayAccessSupported
} hipDeviceP2PAttr;

typedef enum hipDriverProcAddressQueryResult {
  HIP_GET_PROC_ADDRESS_SUCCESS,
  HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND,
  HIP_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT
} hipDriverProcAddressQueryResult;

HIPSHOT_API(hipInit, unsigned flags);
HIPSHOT_API(hipDriverGetVersion, int *version);
HIPSHOT_API(hipRuntimeGetVersion, int *version);
HIPSHOT_API(hipGetProcAddress, const char *name, void **function, int version,
            uint64_t flags,
            hipDriverProcAddressQueryResult *result HIPSHOT_DEFAULT(nullptr));

HIPSHOT_API(hipGetDeviceCount, int *count);
HIPSHOT_API(hipGetDevice, int *device);
HIPSHOT_API(hipSetDevice, int device);
/// A thread that has not called hipSetDevice takes the first of them.
HIPSHOT_API(hipSetValidDevices, int *devices, int count);
HIPSHOT_API(hipDeviceGet, hipDevice_t *device, int ordinal);
HIPSHOT_API(hipDeviceSynchronize, void);
HIPSHOT_API(hipDeviceReset, void);

HIPSHOT_API(hipGetDeviceProperties, hipDeviceProp_t *properties, int device);
HIPSHOT_API(hipDeviceGetAttribute, int *value, hipDeviceAttribute_t attribute,
            int device);
HIPSHOT_API(hipDeviceGetName, char *name, int capacity, hipDevice_t device);
HIPSHOT_API(hipDeviceGetUuid, hipUUID *uuid, hipDevice_t device);
HIPSHOT_API(hipDeviceComputeCapability, int *major, int *minor,
            hipDevice_t device);
HIPSHOT_API(hipDeviceTotalMem, size_t *bytes, hipDevice_t device);
HIPSHOT_API(hipDeviceGetPCIBusId, char *busId, int capacity, int device);
HIPSHOT_API(hipDeviceGetByPCIBusId, int *device, const char *busId);
HIPSHOT_API(hipChooseDevice, int *device, const hipDeviceProp_t *wanted);

HIPSHOT_API(hipGetDeviceFlags, unsigned *flags);
HIPSHOT_API(hipSetDeviceFlags, unsigned flags);
HIPSHOT_API(hipDeviceGetLimit, size_t *value, hipLimit_t limit);
HIPSHOT_API(hipDeviceSetLimit, hipLimit_t limit, size_t value);
HIPSHOT_API(hipDeviceGetCacheConfig, hipFuncCache_t *config);
HIPSHOT_API(hipDeviceSetCacheConfig, hipFuncCache_t config);
HIPSHOT_API(hipDeviceGetSharedMemConfig, hipSharedMemConfig *config);
HIPSHOT_API(hipDeviceSetSharedMemConfig, hipSharedMemConfig config);

HIPSHOT_API(hipDeviceCanAccessPeer, int *canAccess, int device, int peer);
HIPSHOT_API(hipDeviceEnablePeerAccess, int peer, unsigned flags);
HIPSHOT_API(hipDeviceDisablePeerAccess, int peer);
HIPSHOT_API(hipDeviceGetP2PAttribute, int *value, hipDeviceP2PAttr attribute,
            int device, int peer);
HIPSHOT_API(hipExtGetLinkTypeAndHopCount, int device, int peer, uint32_t *type,
            uint32_t *hops);
