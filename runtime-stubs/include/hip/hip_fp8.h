// 8-bit floating point: OCP's E4M3 and E5M2, and AMD's FNUZ forms of them.
#pragma once

#include <hipshot/macros/hide.h>

#include <hipshot/float8/types.h>

// All four work everywhere. Programs choose by these the kind that an AMD
// processor's matrix instructions take.
#if defined(__HIP_DEVICE_COMPILE__) && defined(__gfx942__)
#define HIP_FP8_TYPE_OCP 0
#else
#define HIP_FP8_TYPE_OCP 1
#endif
#if defined(__HIP_DEVICE_COMPILE__) &&                                         \
    (defined(__gfx950__) || defined(__GFX12__))
#define HIP_FP8_TYPE_FNUZ 0
#else
#define HIP_FP8_TYPE_FNUZ 1
#endif

// Structs and not aliases, since programs declare them ahead.
#define __HIPSHOT_TYPE(Name, Base, Kind)                                       \
  struct Name : __hipshot::Base<Kind> {                                        \
    using Base::Base;                                                          \
  };
#define __HIPSHOT_TYPES(Name, Kind)                                            \
  __HIPSHOT_TYPE(__hip_fp8_##Name, Float8One, Kind)                            \
  __HIPSHOT_TYPE(__hip_fp8x2_##Name, Float8Two, Kind)                          \
  __HIPSHOT_TYPE(__hip_fp8x4_##Name, Float8Four, Kind)
__HIPSHOT_TYPES(e4m3, __HIP_E4M3)
__HIPSHOT_TYPES(e5m2, __HIP_E5M2)
__HIPSHOT_TYPES(e4m3_fnuz, __HIP_E4M3_FNUZ)
__HIPSHOT_TYPES(e5m2_fnuz, __HIP_E5M2_FNUZ)
#undef __HIPSHOT_TYPES
#undef __HIPSHOT_TYPE

/// Calls a member of the format that Kind names.
#define __HIPSHOT_IN_FORMAT(Call)                                              \
  (Kind == __HIP_E4M3        ? __hipshot::Float8Format<__HIP_E4M3>::Call       \
   : Kind == __HIP_E5M2      ? __hipshot::Float8Format<__HIP_E5M2>::Call       \
   : Kind == __HIP_E4M3_FNUZ ? __hipshot::Float8Format<__HIP_E4M3_FNUZ>::Call  \
                             : __hipshot::Float8Format<__HIP_E5M2_FNUZ>::Call)

// __hip_cvt_float_to_fp8, __hip_cvt_float2_to_fp8x2, and their kin. A value is
// read as a Number, and rounded from a Wide.
#define __HIPSHOT_NARROWING(Name, One, Two, Number, Pair, Wide)                \
  __HIPSHOT_YIELDING __HIPSHOT_HOST_DEVICE __hip_fp8_storage_t                 \
  __hip_cvt_##Name##_to_fp8(One x, __hip_saturation_t Mode,                    \
                            __hip_fp8_interpretation_t Kind) {                 \
    return __HIPSHOT_IN_FORMAT(                                                \
        storeTwo(Wide(Number(x)), Wide(0), Mode == __HIP_SATFINITE));          \
  }                                                                            \
  __HIPSHOT_YIELDING __HIPSHOT_HOST_DEVICE __hip_fp8x2_storage_t               \
      __hip_cvt_##Name##2_to_fp8x2(Two x, __hip_saturation_t Mode,             \
                                   __hip_fp8_interpretation_t Kind) {          \
    Pair Both = x;                                                             \
    return __HIPSHOT_IN_FORMAT(                                                \
        storeTwo(Wide(Both.x), Wide(Both.y), Mode == __HIP_SATFINITE));        \
  }
__HIPSHOT_NARROWING(float, float, float2, float, float2, float)
__HIPSHOT_NARROWING(double, double, double2, double, double2, double)
__HIPSHOT_NARROWING(halfraw, __half_raw, __half2_raw, __half, __half2, float)
__HIPSHOT_NARROWING(bfloat16raw, __hip_bfloat16_raw, __hip_bfloat162_raw,
                    __hip_bfloat16, __hip_bfloat162, float)
#undef __HIPSHOT_NARROWING

__HIPSHOT_YIELDING __HIPSHOT_HOST_DEVICE __half2_raw
__hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t x,
                            __hip_fp8_interpretation_t Kind) {
  return __float22half2_rn(__HIPSHOT_IN_FORMAT(loadTwo(x)));
}

__HIPSHOT_YIELDING __HIPSHOT_HOST_DEVICE __half_raw __hip_cvt_fp8_to_halfraw(
    __hip_fp8_storage_t x, __hip_fp8_interpretation_t Kind) {
  return {__hip_cvt_fp8x2_to_halfraw2(x, Kind).x};
}
#undef __HIPSHOT_IN_FORMAT

#include <hipshot/macros/restore.h>
