// Contexts, for code ported from CUDA's driver API. As on AMD's runtime, a
// context is only another name for a device.
#pragma once

#include <hipshot/api/types.h>

HIPSHOT_API(hipCtxCreate, hipCtx_t *context, unsigned flags,
            hipDevice_t device);
HIPSHOT_API(hipCtxDestroy, hipCtx_t context);
HIPSHOT_API(hipCtxPushCurrent, hipCtx_t context);
HIPSHOT_API(hipCtxPopCurrent, hipCtx_t *context);
HIPSHOT_API(hipCtxGetCurrent, hipCtx_t *context);
HIPSHOT_API(hipCtxSetCurrent, hipCtx_t context);
HIPSHOT_API(hipCtxGetDevice, hipDevice_t *device);
HIPSHOT_API(hipCtxSynchronize, void);
HIPSHOT_API(hipCtxGetApiVersion, hipCtx_t context, int *version);
HIPSHOT_API(hipCtxGetFlags, unsigned *flags);
HIPSHOT_API(hipCtxGetCacheConfig, hipFuncCache_t *config);
HIPSHOT_API(hipCtxSetCacheConfig, hipFuncCache_t config);
HIPSHOT_API(hipCtxGetSharedMemConfig, hipSharedMemConfig *config);
HIPSHOT_API(hipCtxSetSharedMemConfig, hipSharedMemConfig config);
HIPSHOT_API(hipCtxEnablePeerAccess, hipCtx_t peer, unsigned flags);
HIPSHOT_API(hipCtxDisablePeerAccess, hipCtx_t peer);

HIPSHOT_API(hipDevicePrimaryCtxGetState, hipDevice_t device, unsigned *flags,
            int *active);
HIPSHOT_API(hipDevicePrimaryCtxSetFlags, hipDevice_t device, unsigned flags);
HIPSHOT_API(hipDevicePrimaryCtxReset, hipDevice_t device);
HIPSHOT_API(hipDevicePrimaryCtxRetain, hipCtx_t *context, hipDevice_t device);
HIPSHOT_API(hipDevicePrimaryCtxRelease, hipDevice_t device);
