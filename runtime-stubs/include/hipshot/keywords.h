// HIP's declaration keywords. Other compilers get the few that headers shared
// with host code need.
#pragma once

#if !defined(__HIP_PLATFORM_AMD__)
#define __HIP_PLATFORM_AMD__ 1
#endif

#define __forceinline__ inline __attribute__((always_inline))
#define __align__(Bytes) __attribute__((aligned(Bytes)))

#if defined(__HIP__)

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __grid_constant__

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
