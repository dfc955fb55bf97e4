// The four 8-bit formats, held as their bits. A format converts two values at
// once, as GPUs do, with the first in the low byte.
#pragma once

#include <hip/hip_vector_types.h>
#include <hipshot/float16/bits.h>

enum __hip_fp8_interpretation_t {
  __HIP_E4M3,
  __HIP_E5M2,
  __HIP_E4M3_FNUZ,
  __HIP_E5M2_FNUZ
};

/// Whether too large a value becomes the largest finite one.
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };

namespace __hipshot {

template <__hip_fp8_interpretation_t Kind> struct SoftwareFloat8 {
  /// These have no infinity, and their one NaN takes the place of -0.
  static constexpr bool Fnuz =
      Kind == __HIP_E4M3_FNUZ || Kind == __HIP_E5M2_FNUZ;
  static constexpr int Digits =
      Kind == __HIP_E4M3 || Kind == __HIP_E4M3_FNUZ ? 3 : 2;
  static constexpr int Bias = (1 << (6 - Digits)) - !Fnuz;
  /// The next magnitude is E5M2's infinity, and a NaN in the others.
  static constexpr unsigned Largest = Fnuz ? 0x7F : Digits == 3 ? 0x7E : 0x7B;

  static __HIPSHOT_HOST_DEVICE bool isNan(unsigned Bits) {
    return Fnuz ? Bits == 0x80 : (Bits & 0x7F) > Largest + (Digits == 2);
  }

  static __HIPSHOT_HOST_DEVICE float load(unsigned Bits) {
    unsigned Magnitude = Bits & 0x7F;
    unsigned Wide = Magnitude > Largest
                        ? 0x7F800000
                        : widenMagnitude<Digits, Bias>(Magnitude);
    return bitCast<float>(isNan(Bits) ? 0x7FFFFFFF : Bits >> 7 << 31 | Wide);
  }

  template <class Type>
  static __HIPSHOT_HOST_DEVICE unsigned store(Type x, bool Saturate) {
    Fields<Type> Source(x);
    // AMD's instructions do not saturate an infinity.
    if (Fnuz ? !Source.isFinite() : Source.isNan())
      return storeNan(Source);
    unsigned Magnitude =
        Source.template roundMagnitude<Digits, Bias>(Rounding::Nearest);
    if (Magnitude > Largest)
      Magnitude = Largest + !Saturate;
    return Fnuz && Magnitude == 0 ? 0 : Source.Sign << 7 | Magnitude;
  }

  /// As under nvcc, only a double's NaN keeps its sign and its payload.
  template <class Type>
  static __HIPSHOT_HOST_DEVICE unsigned storeNan(Fields<Type> Source) {
    if (Fnuz || sizeof(Type) == 4)
      return Fnuz ? 0x80 : 0x7F;
    return Source.Sign << 7 | 0x7E | (Digits == 3) |
           Source.Fraction >> (Fields<Type>::Digits - 2);
  }

  static __HIPSHOT_HOST_DEVICE float2 loadTwo(unsigned short Bits) {
    return float2(load(Bits & 0xFF), load(Bits >> 8));
  }

  template <class Type>
  static __HIPSHOT_HOST_DEVICE unsigned short storeTwo(Type x, Type y,
                                                       bool Saturate) {
    return store(x, Saturate) | store(y, Saturate) << 8;
  }
};

/// A target may specialise this, with its own loadTwo and storeTwo.
template <__hip_fp8_interpretation_t Kind>
struct Float8Format : SoftwareFloat8<Kind> {};

} // namespace __hipshot

#if defined(__HIP_DEVICE_COMPILE__) && defined(__NVPTX__)
#include <hipshot/device/nvptx/float8.h>
#endif
