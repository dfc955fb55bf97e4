// Handles and small types that every subject uses.
#pragma once

#include <hipshot/api/error.h>

#include <stddef.h>
#if !defined(__HIPCC_RTC__)
#include <stdint.h>
#endif
// C programs count on getting this with AMD's header.
#if !defined(__cplusplus) && !defined(bool)
#include <stdbool.h>
#endif

typedef int hipDevice_t;
typedef void *hipDeviceptr_t;
typedef struct ihipCtx_t *hipCtx_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipMemPoolHandle_t *hipMemPool_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef struct ihipStream_t *hipStream_t;

#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)

typedef void (*hipHostFn_t)(void *userData);

typedef struct dim3 {
  uint32_t x, y, z;
#ifdef __cplusplus
  constexpr dim3(uint32_t _x = 1, uint32_t _y = 1, uint32_t _z = 1)
      : x(_x), y(_y), z(_z) {}
#endif
} dim3;

typedef struct hipPitchedPtr {
  void *ptr;
  size_t pitch, xsize, ysize;
} hipPitchedPtr;

typedef struct hipExtent {
  size_t width, height, depth;
} hipExtent;

typedef struct hipPos {
  size_t x, y, z;
} hipPos;

static inline hipPitchedPtr make_hipPitchedPtr(void *ptr, size_t pitch,
                                               size_t xsize, size_t ysize) {
  hipPitchedPtr result = {ptr, pitch, xsize, ysize};
  return result;
}

static inline hipExtent make_hipExtent(size_t width, size_t height,
                                       size_t depth) {
  hipExtent result = {width, height, depth};
  return result;
}

static inline hipPos make_hipPos(size_t x, size_t y, size_t z) {
  hipPos result = {x, y, z};
  return result;
}

typedef enum hipFuncCache_t {
  hipFuncCachePreferNone,
  hipFuncCachePreferShared,
  hipFuncCachePreferL1,
  hipFuncCachePreferEqual
} hipFuncCache_t;

typedef enum hipSharedMemConfig {
  hipSharedMemBankSizeDefault,
  hipSharedMemBankSizeFourByte,
  hipSharedMemBankSizeEightByte
} hipSharedMemConfig;
