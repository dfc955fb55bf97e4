// Everything that a HIP program uses: the host API and, under a HIP compiler,
// the device library.

// Outside the guard, since a library may include this after the program has.
#include <hipshot/rocm_libraries.h>

#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H

#include <hipshot/prelude.h>

#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>
#include <hip/library_types.h>
#include <hipshot/features.h>

// Programs count on getting these with AMD's header.
#if !defined(__HIPCC_RTC__)
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <time.h>
#if defined(__cplusplus)
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <limits>
#include <string>
#include <tuple>
#include <utility>
#endif
#endif

#if defined(__HIP__)

#include <hipshot/macros/hide.h>

#include <hipshot/device/atomics.h>
#include <hipshot/device/indices.h>
#include <hipshot/device/intrinsics.h>
#include <hipshot/device/rounding.h>
#include <hipshot/device/synchronization.h>
#include <hipshot/device/textures.h>
#include <hipshot/device/warp.h>

#include <hipshot/macros/restore.h>

// AMD's headers have this name, and the C library has only its wider kin.
#if !defined(uchar)
typedef unsigned char uchar;
#endif

/// Protects the commas in a template kernel's name from hipLaunchKernelGGL.
#define HIP_KERNEL_NAME(...) __VA_ARGS__

#define hipLaunchKernelGGL(Kernel, ...) __HIPSHOT_LAUNCH((Kernel), __VA_ARGS__)
#define __HIPSHOT_LAUNCH(Kernel, Grid, Block, SharedBytes, Stream, ...)        \
  Kernel<<<(Grid), (Block), (SharedBytes), (Stream)>>>(__VA_ARGS__)

#define HIP_DYNAMIC_SHARED(Type, Name) extern __shared__ Type Name[];

#endif
#endif
