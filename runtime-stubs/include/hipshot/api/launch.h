// Launching and configuring the kernels that were compiled into the program.
#pragma once

#include <hipshot/api/types.h>

typedef struct hipFuncAttributes {
  int binaryVersion, cacheModeCA;
  size_t constSizeBytes, localSizeBytes;
  int maxDynamicSharedSizeBytes, maxThreadsPerBlock, numRegs;
  int preferredShmemCarveout, ptxVersion;
  size_t sharedSizeBytes;
} hipFuncAttributes;

typedef enum hipFuncAttribute {
  hipFuncAttributeMaxDynamicSharedMemorySize = 8,
  hipFuncAttributePreferredSharedMemoryCarveout
} hipFuncAttribute;

/// The compiler calls this for <<<...>>>.
HIPSHOT_STREAM_API(__hipPushCallConfiguration, dim3 grid, dim3 block,
                   size_t sharedBytes HIPSHOT_DEFAULT(0),
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_API(__hipPopCallConfiguration, dim3 *grid, dim3 *block,
            size_t *sharedBytes, hipStream_t *stream);
HIPSHOT_STREAM_API(hipLaunchKernel, const void *kernel, dim3 grid, dim3 block,
                   void **args, size_t sharedBytes HIPSHOT_DEFAULT(0),
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));

// A launch in three steps, with each argument at its offset in a struct of all.
HIPSHOT_STREAM_API(hipConfigureCall, dim3 grid, dim3 block,
                   size_t sharedBytes HIPSHOT_DEFAULT(0),
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_API(hipSetupArgument, const void *arg, size_t bytes, size_t offset);
HIPSHOT_API(hipLaunchByPtr, const void *kernel);

#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
/// Clang looks for this name in that mode.
HIPSHOT_API(hipLaunchKernel_spt, const void *kernel, dim3 grid, dim3 block,
            void **args, size_t sharedBytes, hipStream_t stream);
#endif

HIPSHOT_API(hipFuncGetAttributes, hipFuncAttributes *attributes,
            const void *kernel);
HIPSHOT_API(hipFuncSetAttribute, const void *kernel, hipFuncAttribute attribute,
            int value);
HIPSHOT_API(hipFuncSetCacheConfig, const void *kernel, hipFuncCache_t config);
HIPSHOT_API(hipFuncSetSharedMemConfig, const void *kernel,
            hipSharedMemConfig config);

// The kernel's mangled name, or null if it is no kernel.
HIPSHOT_EXTERN_C const char *hipKernelNameRef(hipFunction_t function)
    HIPSHOT_SYMBOL("hipKernelNameRef");
HIPSHOT_EXTERN_C const char *hipKernelNameRefByPtr(const void *kernel,
                                                   hipStream_t stream)
    HIPSHOT_SYMBOL("hipKernelNameRefByPtr");

#ifdef __cplusplus
// The same, for a kernel that is not cast to a pointer.
extern "C++" {
template <class _Type>
hipError_t hipLaunchKernel(_Type *kernel, dim3 grid, dim3 block, void **args,
                           size_t sharedBytes = 0,
                           hipStream_t stream = nullptr) {
  return hipLaunchKernel((const void *)kernel, grid, block, args, sharedBytes,
                         stream);
}
template <class _Type>
hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, _Type *kernel) {
  return hipFuncGetAttributes(attributes, (const void *)kernel);
}
template <class _Type>
hipError_t hipFuncSetAttribute(_Type *kernel, hipFuncAttribute attribute,
                               int value) {
  return hipFuncSetAttribute((const void *)kernel, attribute, value);
}
template <class _Type>
hipError_t hipFuncSetCacheConfig(_Type *kernel, hipFuncCache_t config) {
  return hipFuncSetCacheConfig((const void *)kernel, config);
}
template <class _Type>
hipError_t hipFuncSetSharedMemConfig(_Type *kernel, hipSharedMemConfig config) {
  return hipFuncSetSharedMemConfig((const void *)kernel, config);
}
}
#endif
