// Half precision: __half, __half2 and their functions.
#pragma once

#include <hipshot/macros/hide.h>

#include <hipshot/float16/format.h>

#define __ONE __half
#define __TWO __half2
#define __ONE_RAW __half_raw
#define __TWO_RAW __half2_raw
#define __FORMAT __hipshot::HalfFormat
#define __NAMED(Before, After) Before##half##After
#if defined(__HIP__)
typedef _Float16 _Float16_2 __attribute__((ext_vector_type(2)));
#define __ONE_NATIVE _Float16
#define __TWO_NATIVE _Float16_2
#endif
#if defined(__HIP_NO_HALF_OPERATORS__)
#define __HIPSHOT_OPERATORS 0
#else
#define __HIPSHOT_OPERATORS 1
#endif
#include <hipshot/float16/types.inc>

#include <hipshot/float16/functions.inc>

typedef __half half;
typedef __half2 half2;

__HIPSHOT_HOST_DEVICE __half2 __half2half2(__half x) { return {x, x}; }

#include <hipshot/macros/restore.h>
