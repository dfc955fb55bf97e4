// Loading device images at run time, and launching their kernels by name.
#pragma once

#include <hipshot/api/types.h>

#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void *)0x01)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void *)0x02)
#define HIP_LAUNCH_PARAM_END ((void *)0x03)

/// Accepted and ignored, as on AMD's runtime: images are already compiled.
typedef enum hipJitOption {
  hipJitOptionMaxRegisters,
  hipJitOptionThreadsPerBlock,
  hipJitOptionWallTime,
  hipJitOptionInfoLogBuffer,
  hipJitOptionInfoLogBufferSizeBytes,
  hipJitOptionErrorLogBuffer,
  hipJitOptionErrorLogBufferSizeBytes,
  hipJitOptionOptimizationLevel,
  hipJitOptionTargetFromContext,
  hipJitOptionTarget,
  hipJitOptionFallbackStrategy,
  hipJitOptionGenerateDebugInfo,
  hipJitOptionLogVerbose,
  hipJitOptionGenerateLineInfo,
  hipJitOptionCacheMode,
  hipJitOptionSm3xOpt,
  hipJitOptionFastCompile,
  hipJitOptionNumOptions
} hipJitOption;

typedef enum hipFunction_attribute {
  HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
  HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_NUM_REGS,
  HIP_FUNC_ATTRIBUTE_PTX_VERSION,
  HIP_FUNC_ATTRIBUTE_BINARY_VERSION,
  HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA,
  HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT
} hipFunction_attribute;

HIPSHOT_API(hipModuleLoad, hipModule_t *module, const char *path);
HIPSHOT_API(hipModuleLoadData, hipModule_t *module, const void *image);
HIPSHOT_API(hipModuleLoadDataEx, hipModule_t *module, const void *image,
            unsigned optionCount, hipJitOption *options, void **optionValues);
HIPSHOT_API(hipModuleUnload, hipModule_t module);
HIPSHOT_API(hipModuleGetFunction, hipFunction_t *function, hipModule_t module,
            const char *name);
HIPSHOT_API(hipModuleGetGlobal, hipDeviceptr_t *ptr, size_t *bytes,
            hipModule_t module, const char *name);
HIPSHOT_API(hipGetFuncBySymbol, hipFunction_t *function, const void *kernel);
HIPSHOT_API(hipFuncGetAttribute, int *value, hipFunction_attribute attribute,
            hipFunction_t function);

/// Takes either a pointer to each argument in args, or one buffer in extra.
HIPSHOT_STREAM_API(hipModuleLaunchKernel, hipFunction_t function,
                   unsigned gridX, unsigned gridY, unsigned gridZ,
                   unsigned blockX, unsigned blockY, unsigned blockZ,
                   unsigned sharedBytes, hipStream_t stream, void **args,
                   void **extra);
