// What every HIP source file sees before its first line, as under hipcc.
#pragma once

#include <hipshot/keywords.h>

#if defined(__HIP__)

#include <hipshot/device/target.h>

// Portable code takes this to mean nvcc, and then reaches for CUDA's headers.
#undef __CUDA_ARCH__

#include <hipshot/device/libc.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <new>

#endif
