// Reaching __device__ and __constant__ variables from the host.
#pragma once

#include <hipshot/api/copy.h>

#ifdef __cplusplus
#define HIP_SYMBOL(...) __VA_ARGS__
#else
#define HIP_SYMBOL(variable) (&(variable))
#endif

HIPSHOT_API(hipGetSymbolAddress, void **ptr, const void *symbol);
HIPSHOT_API(hipGetSymbolSize, size_t *bytes, const void *symbol);
HIPSHOT_STREAM_API(hipMemcpyToSymbol, const void *symbol, const void *src,
                   size_t bytes, size_t offset HIPSHOT_DEFAULT(0),
                   hipMemcpyKind kind HIPSHOT_DEFAULT(hipMemcpyHostToDevice));
HIPSHOT_STREAM_API(hipMemcpyToSymbolAsync, const void *symbol, const void *src,
                   size_t bytes, size_t offset, hipMemcpyKind kind,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipMemcpyFromSymbol, void *dst, const void *symbol,
                   size_t bytes, size_t offset HIPSHOT_DEFAULT(0),
                   hipMemcpyKind kind HIPSHOT_DEFAULT(hipMemcpyDeviceToHost));
HIPSHOT_STREAM_API(hipMemcpyFromSymbolAsync, void *dst, const void *symbol,
                   size_t bytes, size_t offset, hipMemcpyKind kind,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));

#ifdef __cplusplus
// The same, given the variable itself.
extern "C++" {
template <class _Type>
hipError_t hipGetSymbolAddress(void **ptr, const _Type &symbol) {
  return hipGetSymbolAddress(ptr, (const void *)&symbol);
}
template <class _Type>
hipError_t hipGetSymbolSize(size_t *bytes, const _Type &symbol) {
  return hipGetSymbolSize(bytes, (const void *)&symbol);
}
template <class _Type>
hipError_t hipMemcpyToSymbol(const _Type &symbol, const void *src, size_t bytes,
                             size_t offset = 0,
                             hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return hipMemcpyToSymbol((const void *)&symbol, src, bytes, offset, kind);
}
template <class _Type>
hipError_t hipMemcpyToSymbolAsync(const _Type &symbol, const void *src,
                                  size_t bytes, size_t offset = 0,
                                  hipMemcpyKind kind = hipMemcpyHostToDevice,
                                  hipStream_t stream = nullptr) {
  return hipMemcpyToSymbolAsync((const void *)&symbol, src, bytes, offset, kind,
                                stream);
}
template <class _Type>
hipError_t hipMemcpyFromSymbol(void *dst, const _Type &symbol, size_t bytes,
                               size_t offset = 0,
                               hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return hipMemcpyFromSymbol(dst, (const void *)&symbol, bytes, offset, kind);
}
template <class _Type>
hipError_t hipMemcpyFromSymbolAsync(void *dst, const _Type &symbol,
                                    size_t bytes, size_t offset = 0,
                                    hipMemcpyKind kind = hipMemcpyDeviceToHost,
                                    hipStream_t stream = nullptr) {
  return hipMemcpyFromSymbolAsync(dst, (const void *)&symbol, bytes, offset,
                                  kind, stream);
}
}
#endif
