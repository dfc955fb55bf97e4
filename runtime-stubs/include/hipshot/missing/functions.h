// The functions of HIP 6.3 for features that Hipshot lacks on every device.
#pragma once

#include <hipshot/api/cooperative_launch.h>
#include <hipshot/api/graph.h>
#include <hipshot/missing/interop.h>
#include <hipshot/missing/others.h>
#include <hipshot/missing/textures.h>

#define __HIPSHOT_MISSING(...) HIPSHOT_API(__VA_ARGS__);
#include <hipshot/missing/functions.def>

/// The numbers belong to AMD's profiler, so each one's name is "unknown".
HIPSHOT_EXTERN_C const char *hipApiName(uint32_t id)
    HIPSHOT_SYMBOL("hipApiName");

#if defined(__HIP__)
// The forms that take a texture reference itself.
extern "C++" {
template <class... _Rest>
hipError_t hipBindTexture(size_t *offset, const textureReference &ref,
                          const void *ptr, _Rest...) {
  return hipBindTexture(offset, &ref, ptr, &ref.channelDesc);
}
template <class... _Rest>
hipError_t hipBindTexture2D(size_t *offset, const textureReference &ref,
                            const void *ptr, _Rest...) {
  return hipBindTexture2D(offset, &ref, ptr, &ref.channelDesc, 0, 0, 0);
}
template <class... _Rest>
hipError_t hipBindTextureToArray(const textureReference &ref,
                                 hipArray_const_t array, _Rest...) {
  return hipBindTextureToArray(&ref, array, &ref.channelDesc);
}
template <class... _Rest>
hipError_t hipBindTextureToMipmappedArray(const textureReference &ref,
                                          hipMipmappedArray_const_t array,
                                          _Rest...) {
  return hipBindTextureToMipmappedArray(&ref, array, &ref.channelDesc);
}
inline hipError_t hipUnbindTexture(const textureReference &ref) {
  return hipUnbindTexture(&ref);
}
}
#endif
