// Launches whose blocks all run at once, and launches on several devices.
#pragma once

#include <hipshot/api/types.h>

#define hipCooperativeLaunchMultiDeviceNoPreSync 0x01
#define hipCooperativeLaunchMultiDeviceNoPostSync 0x02

typedef struct hipLaunchParams_t {
  void *func;
  dim3 gridDim, blockDim;
  void **args;
  size_t sharedMem;
  hipStream_t stream;
} hipLaunchParams;

HIPSHOT_STREAM_API(hipLaunchCooperativeKernel, const void *kernel, dim3 grid,
                   dim3 block, void **args, unsigned sharedBytes,
                   hipStream_t stream);
HIPSHOT_STREAM_API(hipModuleLaunchCooperativeKernel, hipFunction_t function,
                   unsigned gridX, unsigned gridY, unsigned gridZ,
                   unsigned blockX, unsigned blockY, unsigned blockZ,
                   unsigned sharedBytes, hipStream_t stream, void **args);

/// Makes one ordinary launch on each of count devices. Unless the flags say
/// otherwise, each follows the earlier work of all the streams, and precedes
/// their later work.
HIPSHOT_API(hipExtLaunchMultiKernelMultiDevice, hipLaunchParams *launches,
            int count, unsigned flags HIPSHOT_DEFAULT(0));

#ifdef __cplusplus
extern "C++" {
template <class _Type>
hipError_t hipLaunchCooperativeKernel(_Type *kernel, dim3 grid, dim3 block,
                                      void **args, unsigned sharedBytes,
                                      hipStream_t stream) {
  return hipLaunchCooperativeKernel((const void *)kernel, grid, block, args,
                                    sharedBytes, stream);
}
}
#endif
