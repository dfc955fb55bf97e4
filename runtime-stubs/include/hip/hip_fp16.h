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

#if defined(__HIP__)
// The hints about caches have no effect.
#define __HIPSHOT_HINTED_LOAD(Type, Hint)                                      \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE Type __ld##Hint(const Type *Address) {   \
    return *Address;                                                           \
  }
#define __HIPSHOT_HINTED_LOADS(Type)                                           \
  __HIPSHOT_HINTED_LOAD(Type, ca)                                              \
  __HIPSHOT_HINTED_LOAD(Type, cg)                                              \
  __HIPSHOT_HINTED_LOAD(Type, cs)
__HIPSHOT_HINTED_LOADS(__half)
__HIPSHOT_HINTED_LOADS(__half2)
#undef __HIPSHOT_HINTED_LOADS
#undef __HIPSHOT_HINTED_LOAD

__HIPSHOT_YIELDING __HIPSHOT_DEVICE __half __clamp_01(__half x) {
  return __hipshot::saturate(x);
}

__HIPSHOT_YIELDING __HIPSHOT_DEVICE float
amd_mixed_dot(__half2 x, __half2 y, float Total, bool Saturate) {
  float Sum = float(x.x) * float(y.x) + float(x.y) * float(y.y) + Total;
  return Saturate ? __builtin_fminf(__builtin_fmaxf(Sum, 0), 1) : Sum;
}
#endif

#include <hipshot/macros/restore.h>
