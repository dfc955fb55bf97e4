// HIP's declaration keywords. Other compilers get the few that headers shared
// with host code need.
#pragma once

#if !defined(__HIP_PLATFORM_AMD__)
#define __HIP_PLATFORM_AMD__ 1
#endif

// Without this, rocThrust undefines __host__ and __device__.
#define HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H

#define __grid_constant__
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(Bytes) __attribute__((aligned(Bytes)))

#if defined(__HIP__)

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))

#if defined(__HIP_DEVICE_COMPILE__) && defined(__SPIRV__)
// Here a kernel's type has a calling convention of its own, and would not
// convert to a function pointer. Naming any other resets it to the default.
// clang-format off
#define __global__                                                             \
  _Pragma("clang diagnostic push")                                             \
  _Pragma("clang diagnostic ignored \"-Wignored-attributes\"")                 \
  __attribute__((global, stdcall))                                             \
  _Pragma("clang diagnostic pop")
// clang-format on
#else
#define __global__ __attribute__((global))
#endif

#if defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN__)
#define __launch_bounds__(...) __HIPSHOT_LAUNCH_BOUNDS(__VA_ARGS__, 1, )
#define __HIPSHOT_LAUNCH_BOUNDS(Threads, Waves, ...)                           \
  __attribute__((amdgpu_flat_work_group_size(1, Threads),                      \
                 amdgpu_waves_per_eu((Waves) > 0 ? (Waves) : 1)))
#else
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#endif

#else

#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)

// Empty, since the standard library writes __attribute__((__noinline__)). Its
// headers that write [[__gnu__::__noinline__]] must be read first.
#if defined(__cplusplus) && __cplusplus >= 202002L
extern "C++" {
#if __has_include(<format>)
#include <format>
#endif
#if __has_include(<stacktrace>)
#include <stacktrace>
#endif
}
#endif
#if !defined(__noinline__)
#define __noinline__
#endif

#endif

// How the library declares its own functions: they cost no call even at -O0,
// and a debugger or a diagnostic sees the user's line.
#if defined(__HIP__)
#define __HIPSHOT_DEVICE                                                       \
  __device__ inline __attribute__((always_inline, nodebug))
#define __HIPSHOT_HOST_DEVICE __host__ __HIPSHOT_DEVICE
// A function defined elsewhere that touches neither memory nor other lanes.
#define __HIPSHOT_PURE __device__ __attribute__((const, noconvergent))
#else
#define __HIPSHOT_HOST_DEVICE inline
#endif
