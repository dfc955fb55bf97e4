// hip_bfloat16, the older of HIP's two brain floating-point types.
#pragma once

#include <hipshot/macros/hide.h>

#include <hipshot/float16/format.h>

#if !defined(__HIPCC_RTC__)
#include <cmath>
#endif

struct hip_bfloat16 {
  unsigned short data;

  enum truncate_t { truncate };

  hip_bfloat16() = default;
  __HIPSHOT_HOST_DEVICE explicit hip_bfloat16(float x)
      : data(__hipshot::Bfloat16Format::store(x)) {}
  __HIPSHOT_HOST_DEVICE explicit hip_bfloat16(float x, truncate_t)
      : data(__hipshot::roundTo16Bits<7>(x, __hipshot::Rounding::Zero)) {}

  __HIPSHOT_HOST_DEVICE hip_bfloat16 &operator=(float x) {
    return *this = hip_bfloat16(x);
  }
  __HIPSHOT_HOST_DEVICE operator float() const {
    return __hipshot::Bfloat16Format::load(data);
  }

  static __HIPSHOT_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float x) {
    return hip_bfloat16(x);
  }
  static __HIPSHOT_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float x,
                                                              truncate_t) {
    return hip_bfloat16(x, truncate);
  }

  // Output, and operations with other types, go through the conversion to
  // float.
#define __HIPSHOT_ARITHMETIC(Operator, Assign)                                 \
  friend __HIPSHOT_HOST_DEVICE hip_bfloat16 operator Operator(                 \
      hip_bfloat16 x, hip_bfloat16 y) {                                        \
    return hip_bfloat16(float(x) Operator float(y));                           \
  }                                                                            \
  friend __HIPSHOT_HOST_DEVICE hip_bfloat16 &operator Assign(hip_bfloat16 &x,  \
                                                             hip_bfloat16 y) { \
    return x = x Operator y;                                                   \
  }
  __HIPSHOT_ARITHMETIC(+, +=)
  __HIPSHOT_ARITHMETIC(-, -=)
  __HIPSHOT_ARITHMETIC(*, *=)
  __HIPSHOT_ARITHMETIC(/, /=)
#undef __HIPSHOT_ARITHMETIC

#define __HIPSHOT_COMPARISON(Operator)                                         \
  friend __HIPSHOT_HOST_DEVICE bool operator Operator(hip_bfloat16 x,          \
                                                      hip_bfloat16 y) {        \
    return float(x) Operator float(y);                                         \
  }
  __HIPSHOT_COMPARISON(==)
  __HIPSHOT_COMPARISON(!=)
  __HIPSHOT_COMPARISON(<)
  __HIPSHOT_COMPARISON(>)
  __HIPSHOT_COMPARISON(<=)
  __HIPSHOT_COMPARISON(>=)
#undef __HIPSHOT_COMPARISON

#define __HIPSHOT_SIGN_AND_STEP(Sign, Step)                                    \
  friend __HIPSHOT_HOST_DEVICE hip_bfloat16 operator Sign(hip_bfloat16 x) {    \
    return hip_bfloat16(Sign float(x));                                        \
  }                                                                            \
  friend __HIPSHOT_HOST_DEVICE hip_bfloat16 &operator Step(hip_bfloat16 &x) {  \
    return x = float(x) Sign 1;                                                \
  }                                                                            \
  friend __HIPSHOT_HOST_DEVICE hip_bfloat16 operator Step(hip_bfloat16 &x,     \
                                                          int) {               \
    hip_bfloat16 Before = x;                                                   \
    Step x;                                                                    \
    return Before;                                                             \
  }
  __HIPSHOT_SIGN_AND_STEP(+, ++)
  __HIPSHOT_SIGN_AND_STEP(-, --)
#undef __HIPSHOT_SIGN_AND_STEP
};

namespace std {
__HIPSHOT_HOST_DEVICE bool isinf(hip_bfloat16 x) {
  return __builtin_isinf(float(x));
}
__HIPSHOT_HOST_DEVICE bool isnan(hip_bfloat16 x) {
  return __builtin_isnan(float(x));
}
__HIPSHOT_HOST_DEVICE bool(iszero)(hip_bfloat16 x) { return float(x) == 0; }
} // namespace std

#include <hipshot/macros/restore.h>
