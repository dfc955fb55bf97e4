// Math on AMD GPUs, from ROCm's ocml.
#pragma once

#define __HIPSHOT_NATIVE_FLOAT16

// The functions that ocml names differently.
// clang-format off
#define __ocml_cyl_bessel_i0_f32 __ocml_i0_f32
#define __ocml_cyl_bessel_i0_f64 __ocml_i0_f64
#define __ocml_cyl_bessel_i1_f32 __ocml_i1_f32
#define __ocml_cyl_bessel_i1_f64 __ocml_i1_f64
#define __ocml_norm3d_f32        __ocml_len3_f32
#define __ocml_norm3d_f64        __ocml_len3_f64
#define __ocml_norm4d_f32        __ocml_len4_f32
#define __ocml_norm4d_f64        __ocml_len4_f64
#define __ocml_normcdf_f32       __ocml_ncdf_f32
#define __ocml_normcdf_f64       __ocml_ncdf_f64
#define __ocml_normcdfinv_f32    __ocml_ncdfinv_f32
#define __ocml_normcdfinv_f64    __ocml_ncdfinv_f64
#define __ocml_powi_f32          __ocml_pown_f32
#define __ocml_powi_f64          __ocml_pown_f64
#define __ocml_rnorm3d_f32       __ocml_rlen3_f32
#define __ocml_rnorm3d_f64       __ocml_rlen3_f64
#define __ocml_rnorm4d_f32       __ocml_rlen4_f32
#define __ocml_rnorm4d_f64       __ocml_rlen4_f64
// clang-format on

#define __HIPSHOT_FLOAT_SYMBOL(Name) __HIPSHOT_LABEL(__ocml_##Name##_f32)
#define __HIPSHOT_DOUBLE_SYMBOL(Name) __HIPSHOT_LABEL(__ocml_##Name##_f64)
#include <hipshot/device/math_library.h>

#define __HIPSHOT_INTRINSIC __HIPSHOT_PORTABLE_INTRINSIC

namespace __hipshot {
namespace target {

#define __HIPSHOT_SIN_COS(Type, Symbol)                                        \
  using Private_##Type = __attribute__((address_space(5))) Type;               \
  __device__ Type sinAndCos(Type x, Private_##Type *Cosine) Symbol(sincos);    \
  __HIPSHOT_DEVICE void sinCos(Type x, Type *Sine, Type *Cosine) {             \
    Type Local;                                                                \
    *Sine = sinAndCos(x, (Private_##Type *)&Local);                            \
    *Cosine = Local;                                                           \
  }
__HIPSHOT_SIN_COS(float, __HIPSHOT_FLOAT_SYMBOL)
__HIPSHOT_SIN_COS(double, __HIPSHOT_DOUBLE_SYMBOL)
#undef __HIPSHOT_SIN_COS

__HIPSHOT_PURE float fastSin(float) __asm__("__ocml_native_sin_f32");
__HIPSHOT_PURE float fastCos(float) __asm__("__ocml_native_cos_f32");
__HIPSHOT_DEVICE float fastExp2(float x) { return __builtin_amdgcn_exp2f(x); }
__HIPSHOT_DEVICE float fastLog2(float x) { return __builtin_amdgcn_logf(x); }

__HIPSHOT_DEVICE float fastDivide(float x, float y) {
  return x * __builtin_amdgcn_rcpf(y);
}

} // namespace target
} // namespace __hipshot
