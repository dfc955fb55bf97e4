// What every HIP source file sees before its first line, as under hipcc.
#pragma once

#include <hipshot/keywords.h>

#if defined(__HIP__)

#include <hipshot/macros/hide.h>

#include <hipshot/device/target.h>

#if defined(__HIPSHOT_STAND_IN__)
#include <hipshot/stand_in.h>
#endif

#if defined(__HIPSHOT_CHECK__)
#include <hipshot/checks.h>
#endif

// Portable code takes this to mean nvcc, and then reaches for CUDA's headers.
#undef __CUDA_ARCH__

// Clang no longer defines these, but programs written for ROCm 6 use them.
#define __AMDGCN_WAVEFRONT_SIZE __HIPSHOT_WARP_SIZE
#define __AMDGCN_WAVEFRONT_SIZE__ __HIPSHOT_WARP_SIZE

// These precede the standard headers, whose using-declarations then carry the
// device overloads into std.
#include <hipshot/device/complex.h>
#include <hipshot/device/libc.h>
#include <hipshot/device/math.h>

#if defined(__HIP_DEVICE_COMPILE__)
#include <hipshot/device/builtins.h>
#include <hipshot/device/failed_checks.h>
#endif

#if !defined(__AMDGCN__)
#include <hipshot/device/amd_builtins/arithmetic.h>
#include <hipshot/device/amd_builtins/execution.h>
#include <hipshot/device/amd_builtins/lanes.h>
#include <hipshot/device/amd_builtins/memory.h>
#endif

#include <new>
#if !defined(__HIPCC_RTC__)
#include <algorithm>
#include <cmath>
#include <stdlib.h>
#endif

// libstdc++ before version 14 leaves out std::sqrtf and its kin.
namespace std {
#define __HIPSHOT_STANDARD(Name, ...) using ::Name##f;
#include <hipshot/device/math.def>
} // namespace std

#include <hipshot/macros/restore.h>

#endif
