// Error codes, and the calling thread's last error.
#pragma once

#include <hipshot/api/declare.h>

typedef enum hipError_t {
#define HIPSHOT_ERROR(name, value, description) name = value,
#include <hipshot/api/errors.def>
  hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorInitializationError = hipErrorNotInitialized,
  hipErrorMapBufferObjectFailed = hipErrorMapFailed,
  hipErrorInvalidResourceHandle = hipErrorInvalidHandle,
  /// No call returns it. It marks the end of the codes.
  hipErrorTbd = hipErrorRuntimeOther + 1
} hipError_t;

enum {
  HIP_SUCCESS,
  HIP_ERROR_INVALID_VALUE,
  HIP_ERROR_NOT_INITIALIZED,
  HIP_ERROR_LAUNCH_OUT_OF_RESOURCES
};

/// Returns the last failure on this thread, and forgets it.
HIPSHOT_API(hipGetLastError, void);
HIPSHOT_API(hipExtGetLastError, void);
HIPSHOT_API(hipPeekAtLastError, void);

HIPSHOT_EXTERN_C const char *hipGetErrorName(hipError_t error)
    HIPSHOT_SYMBOL("hipGetErrorName");
HIPSHOT_EXTERN_C const char *hipGetErrorString(hipError_t error)
    HIPSHOT_SYMBOL("hipGetErrorString");
HIPSHOT_API(hipDrvGetErrorName, hipError_t error, const char **name);
HIPSHOT_API(hipDrvGetErrorString, hipError_t error, const char **description);
