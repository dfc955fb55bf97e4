// How many blocks of a kernel a multiprocessor can hold at once.
#pragma once

#include <hipshot/api/types.h>

#define hipOccupancyDefault 0x0
#define hipOccupancyDisableCachingOverride 0x1

HIPSHOT_API(hipOccupancyMaxActiveBlocksPerMultiprocessor, int *blocks,
            const void *kernel, int blockSize, size_t sharedBytes);
HIPSHOT_API(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int *blocks,
            const void *kernel, int blockSize, size_t sharedBytes,
            unsigned flags HIPSHOT_DEFAULT(hipOccupancyDefault));
HIPSHOT_API(hipOccupancyMaxPotentialBlockSize, int *gridSize, int *blockSize,
            const void *kernel, size_t sharedBytes HIPSHOT_DEFAULT(0),
            int blockSizeLimit HIPSHOT_DEFAULT(0));
HIPSHOT_API(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor, int *blocks,
            hipFunction_t function, int blockSize, size_t sharedBytes);
HIPSHOT_API(hipModuleOccupancyMaxPotentialBlockSize, int *gridSize,
            int *blockSize, hipFunction_t function, size_t sharedBytes,
            int blockSizeLimit);
HIPSHOT_API(hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags,
            int *blocks, hipFunction_t function, int blockSize,
            size_t sharedBytes, unsigned flags);
HIPSHOT_API(hipModuleOccupancyMaxPotentialBlockSizeWithFlags, int *gridSize,
            int *blockSize, hipFunction_t function, size_t sharedBytes,
            int blockSizeLimit, unsigned flags);
/// Calls sharedBytes(context, size) for each block size that it considers.
HIPSHOT_API(hipshotOccupancyMaxPotentialBlockSize, int *gridSize,
            int *blockSize, const void *kernel,
            size_t (*sharedBytes)(void *, int), void *context,
            int blockSizeLimit, unsigned flags);

#ifdef __cplusplus
extern "C++" {
template <class _Type>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks,
                                                        _Type kernel,
                                                        int blockSize,
                                                        size_t sharedBytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, (const void *)kernel, blockSize, sharedBytes);
}
template <class _Type>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, _Type kernel, int blockSize, size_t sharedBytes,
    unsigned flags) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      blocks, (const void *)kernel, blockSize, sharedBytes, flags);
}
template <class _Type>
hipError_t hipOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize,
                                             _Type kernel,
                                             size_t sharedBytes = 0,
                                             int blockSizeLimit = 0) {
  return hipOccupancyMaxPotentialBlockSize(
      gridSize, blockSize, (const void *)kernel, sharedBytes, blockSizeLimit);
}
template <class _Function, class _Kernel>
hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int *gridSize, int *blockSize, _Kernel kernel, _Function sharedBytes,
    int blockSizeLimit = 0, unsigned flags = 0) {
  return hipshotOccupancyMaxPotentialBlockSize(
      gridSize, blockSize, (const void *)kernel,
      [](void *function, int size) -> size_t {
        return (*static_cast<_Function *>(function))(size);
      },
      &sharedBytes, blockSizeLimit, flags);
}
template <class _Function, class _Kernel>
hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMem(
    int *gridSize, int *blockSize, _Kernel kernel, _Function sharedBytes,
    int blockSizeLimit = 0) {
  return hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      gridSize, blockSize, kernel, sharedBytes, blockSizeLimit);
}
template <class _Kernel>
hipError_t hipOccupancyMaxPotentialBlockSizeWithFlags(
    int *gridSize, int *blockSize, _Kernel kernel, size_t sharedBytes = 0,
    int blockSizeLimit = 0, unsigned flags = 0) {
  return hipModuleOccupancyMaxPotentialBlockSizeWithFlags(
      gridSize, blockSize, (hipFunction_t)kernel, sharedBytes, blockSizeLimit,
      flags);
}
}
#endif
