// The functions of <hip/hip_ext.h>.
#pragma once

#include <hipshot/api/types.h>

#define hipExtAnyOrderLaunch 0x01

HIPSHOT_STREAM_API(hipExtLaunchKernel, const void *kernel, dim3 grid,
                   dim3 block, void **args, size_t sharedBytes,
                   hipStream_t stream, hipEvent_t start, hipEvent_t stop,
                   int flags);
/// The grid is given in threads, and must be a whole number of blocks.
HIPSHOT_STREAM_API(hipExtModuleLaunchKernel, hipFunction_t function,
                   uint32_t threadsX, uint32_t threadsY, uint32_t threadsZ,
                   uint32_t blockX, uint32_t blockY, uint32_t blockZ,
                   size_t sharedBytes, hipStream_t stream, void **args,
                   void **extra, hipEvent_t start HIPSHOT_DEFAULT(nullptr),
                   hipEvent_t stop HIPSHOT_DEFAULT(nullptr),
                   uint32_t flags HIPSHOT_DEFAULT(0));
/// An older name for the same.
HIPSHOT_STREAM_API(hipHccModuleLaunchKernel, hipFunction_t function,
                   uint32_t threadsX, uint32_t threadsY, uint32_t threadsZ,
                   uint32_t blockX, uint32_t blockY, uint32_t blockZ,
                   size_t sharedBytes, hipStream_t stream, void **args,
                   void **extra, hipEvent_t start HIPSHOT_DEFAULT(nullptr),
                   hipEvent_t stop HIPSHOT_DEFAULT(nullptr));
