// Arithmetic on the two 16-bit formats, half and bfloat16, held as their bits.
// A Format computes in its type One, and on two values at once in Two.
#pragma once

#include <hip/hip_vector_types.h>
#include <hipshot/float16/bits.h>
#include <hipshot/prelude.h>

#if defined(__HIP__)
#include <hipshot/device/intrinsics.h>
#include <hipshot/device/rounding.h>
#endif

#if !defined(__HIPCC_RTC__)
#include <type_traits>
#endif

namespace __hipshot {

#if defined(__HIPCC_RTC__)
template <class Type> using IfNumber = If<__is_arithmetic(Type), int>;
#else
template <class Type> using IfNumber = If<std::is_arithmetic<Type>::value, int>;
#endif

/// Rounds a float or double to the format with this many fraction bits.
template <int Fraction, class Type>
__HIPSHOT_HOST_DEVICE unsigned short roundTo16Bits(Type x, Rounding Mode) {
  constexpr int Bias = (1 << (14 - Fraction)) - 1;
  constexpr unsigned Infinity = (2 * Bias + 1) << Fraction;
  Fields<Type> Source(x);
  if (Source.isNan())
    return 0x7FFF;
  unsigned Magnitude = Source.template roundMagnitude<Fraction, Bias>(Mode);
  bool MayOverflow = Mode == Rounding::Nearest || Source.roundsAway(Mode) ||
                     !Source.isFinite();
  return Source.Sign << 15 |
         (Magnitude < Infinity ? Magnitude : Infinity - !MayOverflow);
}

#if defined(__HIP_DEVICE_COMPILE__) && defined(__SPIRV__)
#define __HIPSHOT_AVOID_DOUBLE

/// Keeps 24 bits, the last of which stands for all those lost.
template <class Integer>
__HIPSHOT_HOST_DEVICE If<__is_integral(Integer) && sizeof(Integer) <= 8, float>
widen(Integer x, int) {
  unsigned long long Bits = x, Size = x < Integer(0) ? -Bits : Bits;
  unsigned long long Unit = 1ull << (40 - __builtin_clzll(Size | 0x800000));
  Size = (Size & -Unit) | (Size & (Unit - 1) ? Unit : 0);
  return x < Integer(0) ? -float(Size) : float(Size);
}

template <class Number>
__HIPSHOT_HOST_DEVICE Select<sizeof(Number) <= 4, float, double> widen(Number x,
                                                                       long) {
  return x;
}

/// A float or a double that rounds to 16 bits as x does.
#define __HIPSHOT_WIDENED(x) widen(x, 0)
#else
#define __HIPSHOT_WIDENED(x)                                                   \
  Select<__is_same(decltype(x), float), float, double>(x)
#endif

/// Computes in float, which is wide enough that rounding twice is harmless.
template <int FractionBits> struct SoftwareFormat {
  static constexpr int Fraction = FractionBits;
  using One = float;
  typedef float Two __attribute__((vector_size(8)));

  static __HIPSHOT_HOST_DEVICE float load(unsigned short Bits) {
    unsigned Sign = (Bits & 0x8000u) << 16, Size = Bits & 0x7FFFu;
    if (Fraction == 7)
      return bitCast<float>(Sign | Size << 16);
    unsigned Wide =
        Size >= 0x7C00 ? Size << 13 | 0x7F800000 : widenMagnitude<10, 15>(Size);
    return bitCast<float>(Sign | Wide);
  }
  static __HIPSHOT_HOST_DEVICE Two loadTwo(unsigned Bits) {
    return Two{load(Bits), load(Bits >> 16)};
  }

  template <class Type>
  static __HIPSHOT_HOST_DEVICE unsigned short store(Type x) {
    return roundTo16Bits<Fraction>(__HIPSHOT_WIDENED(x), Rounding::Nearest);
  }
  static __HIPSHOT_HOST_DEVICE unsigned storeTwo(Two x) {
    return store(x[0]) | unsigned(store(x[1])) << 16;
  }

  static __HIPSHOT_HOST_DEVICE unsigned short multiplyAdd(One x, One y, One z) {
#if defined(__HIPSHOT_AVOID_DOUBLE)
    return store(target::multiplyAddToOdd(x, y, z));
#else
    __HIPSHOT_AS_WRITTEN
    // The product is exact. An inexact sum is made odd, so that it cannot pass
    // for a tie.
    double Product = double(x) * y, Sum = Product + z, Part = Sum - Product;
    double Error = (Product - (Sum - Part)) + (z - Part);
    long long Bits = bitCast<long long>(Sum);
    if ((Error < 0 || Error > 0) && Bits % 2 == 0)
      Bits += (Error < 0) == (Sum < 0) ? 1 : -1;
    return store(bitCast<double>(Bits));
#endif
  }
  static __HIPSHOT_HOST_DEVICE unsigned multiplyAdd(Two x, Two y, Two z) {
    return multiplyAdd(x[0], y[0], z[0]) |
           unsigned(multiplyAdd(x[1], y[1], z[1])) << 16;
  }

#if defined(__HIP__)
  /// Swaps the word that holds the value, since few devices swap less.
  static __HIPSHOT_DEVICE unsigned short fetchAdd(unsigned short *Address,
                                                  One x) {
    unsigned Upper = reinterpret_cast<__UINTPTR_TYPE__>(Address) / 2 % 2;
    unsigned *Word = reinterpret_cast<unsigned *>(Address - Upper);
    unsigned Shift = 16 * Upper, Seen = 0;
    for (;;) {
      unsigned Sum = store(load(Seen >> Shift) + x);
      unsigned Next = (Seen & ~(0xFFFFu << Shift)) | Sum << Shift;
      if (__scoped_atomic_compare_exchange_n(Word, &Seen, Next, false,
                                             __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                             __MEMORY_SCOPE_DEVICE))
        return Seen >> Shift;
    }
  }
#endif
};

#if defined(__HIPSHOT_NATIVE_FLOAT16)

template <int FractionBits, class Element> struct NativeFormat {
  static constexpr int Fraction = FractionBits;
  using One = Element;
  using Two = Element __attribute__((ext_vector_type(2)));

  static __HIPSHOT_HOST_DEVICE One load(unsigned short Bits) {
    return bitCast<One>(Bits);
  }
  static __HIPSHOT_HOST_DEVICE Two loadTwo(unsigned Bits) {
    return bitCast<Two>(Bits);
  }

  template <class Type>
  static __HIPSHOT_HOST_DEVICE unsigned short store(Type x) {
    return bitCast<unsigned short>(One(x));
  }
  static __HIPSHOT_HOST_DEVICE unsigned storeTwo(Two x) {
    return bitCast<unsigned>(x);
  }

  static __HIPSHOT_HOST_DEVICE unsigned short multiplyAdd(One x, One y, One z) {
    return store(__builtin_elementwise_fma(x, y, z));
  }
  static __HIPSHOT_HOST_DEVICE unsigned multiplyAdd(Two x, Two y, Two z) {
    return storeTwo(__builtin_elementwise_fma(x, y, z));
  }

  static __HIPSHOT_DEVICE unsigned short fetchAdd(unsigned short *Address,
                                                  One x) {
    return store(__scoped_atomic_fetch_add(reinterpret_cast<One *>(Address), x,
                                           __ATOMIC_RELAXED,
                                           __MEMORY_SCOPE_DEVICE));
  }
};

using HalfFormat = NativeFormat<10, _Float16>;
using Bfloat16Format = NativeFormat<7, __bf16>;

#else

using HalfFormat = SoftwareFormat<10>;
using Bfloat16Format = SoftwareFormat<7>;

#endif

#if defined(__HIP_DEVICE_COMPILE__) && defined(__NVPTX__)

// The pass hipshot-pair-atomics replaces these.
__device__ unsigned addHalves(void *, unsigned) __asm__("__hipshot_add_half2");
__device__ unsigned addBfloats(void *,
                               unsigned) __asm__("__hipshot_add_bfloat162");

template <class Format>
__HIPSHOT_DEVICE unsigned fetchAddPair(void *Word, typename Format::Two x) {
  return __is_same(Format, HalfFormat) ? addHalves(Word, Format::storeTwo(x))
                                       : addBfloats(Word, Format::storeTwo(x));
}

#elif defined(__HIP__)

template <class Format>
__HIPSHOT_DEVICE unsigned fetchAddPair(void *Word, typename Format::Two x) {
  unsigned Seen = 0;
  while (!__scoped_atomic_compare_exchange_n(
      static_cast<unsigned *>(Word), &Seen,
      Format::storeTwo(Format::loadTwo(Seen) + x), false, __ATOMIC_RELAXED,
      __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE)) {
  }
  return Seen;
}

#endif

template <class Format, Rounding Mode, class Number>
__HIPSHOT_HOST_DEVICE unsigned short narrow(Number x) {
  return Mode == Rounding::Nearest
             ? Format::store(x)
             : roundTo16Bits<Format::Fraction>(__HIPSHOT_WIDENED(x), Mode);
}
#undef __HIPSHOT_WIDENED
#undef __HIPSHOT_AVOID_DOUBLE

/// Clamps to [0, 1]. A NaN gives 0.
template <class Type> __HIPSHOT_HOST_DEVICE Type saturate(Type x) {
  return float(x) > 1 ? Type(1) : float(x) > 0 ? x : Type(0);
}

} // namespace __hipshot
