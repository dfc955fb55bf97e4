// Math on NVIDIA GPUs, from libdevice.
#pragma once

#define __HIPSHOT_NATIVE_FLOAT16

// Under -ffast-math these become the approximations, as with nvcc.
#if defined(__CLANG_GPU_APPROX_TRANSCENDENTALS__)
#define __nv_sinf __nv_fast_sinf
#define __nv_cosf __nv_fast_cosf
#define __nv_sincosf __nv_fast_sincosf
#define __nv_tanf __nv_fast_tanf
#define __nv_expf __nv_fast_expf
#define __nv_exp10f __nv_fast_exp10f
#define __nv_logf __nv_fast_logf
#define __nv_log2f __nv_fast_log2f
#define __nv_log10f __nv_fast_log10f
#endif

#define __HIPSHOT_FLOAT_SYMBOL(Name) __HIPSHOT_LABEL(__nv_##Name##f)
#define __HIPSHOT_DOUBLE_SYMBOL(Name) __HIPSHOT_LABEL(__nv_##Name)
#include <hipshot/device/math_library.h>

#define __HIPSHOT_INTRINSIC(Result, Name, Parameters, ...)                     \
  __HIPSHOT_PURE Result __##Name Parameters __HIPSHOT_LABEL(__nv_##Name);

namespace __hipshot {
namespace target {

__device__ void sinCos(float, float *, float *) __HIPSHOT_FLOAT_SYMBOL(sincos);
__device__ void sinCos(double, double *, double *)
    __HIPSHOT_DOUBLE_SYMBOL(sincos);

__HIPSHOT_PURE float fastSin(float) __asm__("__nv_fast_sinf");
__HIPSHOT_PURE float fastCos(float) __asm__("__nv_fast_cosf");
__HIPSHOT_PURE float fastExp2(float) __asm__("__nv_exp2f");
__HIPSHOT_PURE float fastLog2(float) __asm__("__nv_fast_log2f");
__HIPSHOT_PURE float fastDivide(float, float) __asm__("__nv_fast_fdividef");

} // namespace target
} // namespace __hipshot
