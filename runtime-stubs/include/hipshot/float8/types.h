// One, two and four values of an 8-bit format. They convert, and have no
// arithmetic. Construction rounds to nearest, and saturates.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hipshot/float8/format.h>

typedef unsigned char __hip_fp8_storage_t;
typedef unsigned short __hip_fp8x2_storage_t;
typedef unsigned __hip_fp8x4_storage_t;

namespace __hipshot {

template <__hip_fp8_interpretation_t Kind, class Storage> struct Float8Bits {
  Storage __x;

  static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;
  static constexpr __hip_fp8_interpretation_t __default_interpret = Kind;
  /// The bits of the exponent and of the fraction.
  static constexpr unsigned __wm = Float8Format<Kind>::Digits, __we = 7 - __wm;

protected:
  template <class Type>
  static __HIPSHOT_HOST_DEVICE unsigned __pack(Type x, Type y) {
    return Float8Format<Kind>::storeTwo(x, y, /*Saturate=*/true);
  }
  /// The pair that begins at this bit.
  __HIPSHOT_HOST_DEVICE float2 __unpack(int Bit = 0) const {
    return Float8Format<Kind>::loadTwo(__x >> Bit);
  }
};

template <__hip_fp8_interpretation_t Kind>
struct Float8One : Float8Bits<Kind, __hip_fp8_storage_t> {
  /// Lets half and bfloat16 be made from it.
  using __narrower_than_half = int;

  Float8One() = default;
  template <class Number, If<__is_constructible(float, Number), int> = 0>
  __HIPSHOT_HOST_DEVICE Float8One(Number x) {
    // Other types lose nothing in float that would change the result.
    using Wide =
        Select<__is_same(Number, double) || __is_same(Number, long double),
               double, float>;
    this->__x = this->__pack(Wide(x), Wide(0));
  }

  __HIPSHOT_HOST_DEVICE operator float() const { return this->__unpack().x; }
  __HIPSHOT_HOST_DEVICE operator double() const {
    // Targets differ in the payload that they would give a widened NaN.
    return Float8Format<Kind>::isNan(this->__x)
               ? bitCast<double>(0x7FFFFFFFull << 32 | 0xE0000000)
               : this->__unpack().x;
  }
  __HIPSHOT_HOST_DEVICE operator bool() const {
    return this->__x & (Float8Format<Kind>::Fnuz ? 0xFF : 0x7F);
  }

  /// Rounds towards zero, and clamps. A NaN gives what it does under nvcc: 0,
  /// or the top bit alone of 64.
  template <class Integer, If<Integer(1) / 2 == 0, IfNumber<Integer>> = 0>
  __HIPSHOT_HOST_DEVICE operator Integer() const {
    constexpr unsigned long long Top = 1ull << (8 * sizeof(Integer) - 1);
    constexpr Integer Least = Integer(-1) > 0 ? 0 : Integer(Top);
    constexpr Integer Most = ~Least;
    if (Float8Format<Kind>::isNan(this->__x))
      return sizeof(Integer) == 8 && !Float8Format<Kind>::Fnuz ? Top : 0;
    float x = *this;
    return x <= float(Least) ? Least : x >= float(Most) ? Most : Integer(x);
  }
};

template <__hip_fp8_interpretation_t Kind>
struct Float8Two : Float8Bits<Kind, __hip_fp8x2_storage_t> {
  Float8Two() = default;
#define __HIPSHOT_FROM(Pair, Wide)                                             \
  __HIPSHOT_HOST_DEVICE Float8Two(Pair x) {                                    \
    this->__x = this->__pack(Wide(x.x), Wide(x.y));                            \
  }
  __HIPSHOT_FROM(double2, double)
  __HIPSHOT_FROM(float2, float)
  __HIPSHOT_FROM(__half2, float)
  __HIPSHOT_FROM(__hip_bfloat162, float)
#undef __HIPSHOT_FROM

  __HIPSHOT_HOST_DEVICE operator float2() const { return this->__unpack(); }
  __HIPSHOT_HOST_DEVICE operator __half2() const {
    return __float22half2_rn(this->__unpack());
  }
};

template <__hip_fp8_interpretation_t Kind>
struct Float8Four : Float8Bits<Kind, __hip_fp8x4_storage_t> {
  Float8Four() = default;
#define __HIPSHOT_FROM(Four, Pair)                                             \
  __HIPSHOT_HOST_DEVICE Float8Four(Four x) {                                   \
    this->__x = this->__pack(x.x, x.y) | this->__pack(x.z, x.w) << 16;         \
  }                                                                            \
  __HIPSHOT_HOST_DEVICE Float8Four(Pair Low, Pair High)                        \
      : Float8Four(float4(float(Low.x), float(Low.y), float(High.x),           \
                          float(High.y))) {}
  __HIPSHOT_FROM(float4, __half2)
  __HIPSHOT_FROM(double4, __hip_bfloat162)
#undef __HIPSHOT_FROM

  __HIPSHOT_HOST_DEVICE operator float4() const {
    float2 Low = this->__unpack(), High = this->__unpack(16);
    return float4(Low.x, Low.y, High.x, High.y);
  }
};

} // namespace __hipshot
