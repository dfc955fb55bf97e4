// The math that is built on the functions of math.def.
#pragma once

#include <hipshot/device/target.h>

namespace __hipshot {

template <class Type>
__HIPSHOT_DEVICE Type splitExponent(Type x, int *Exponent) {
  *Exponent = x != 0 && __builtin_isfinite(x) ? ilogb(x) + 1 : 0;
  return ldexp(x, -*Exponent);
}

template <class Type> __HIPSHOT_DEVICE Type splitFraction(Type x, Type *Whole) {
  *Whole = trunc(x);
  return copysign(__builtin_isinf(x) ? Type(0) : x - trunc(x), x);
}

template <class Type>
__HIPSHOT_DEVICE Type divideToNearest(Type x, Type y, int *Quotient) {
  // C asks for only the sign and three low bits of the quotient.
  Type Divisor = fabs(y), Reduced = fmod(fabs(x), 8 * Divisor);
  Type Low = rint(Reduced / Divisor - remainder(Reduced, Divisor) / Divisor);
  *Quotient = Low != Low ? 0 : int((x < 0) == (y < 0) ? Low : -Low);
  return remainder(x, y);
}

/// Scales by a power of two, so that no square overflows or vanishes.
template <class Type>
__HIPSHOT_DEVICE Type length(int Count, const Type *Coordinates) {
  Type Largest = 0, Sum = 0;
  for (int Index = 0; Index < Count; ++Index)
    Largest = fmax(Largest, fabs(Coordinates[Index]));
  if (__builtin_isinf(Largest))
    return Largest;
  int Exponent = Largest != 0 ? ilogb(Largest) : 0;
  for (int Index = 0; Index < Count; ++Index) {
    Type Scaled = ldexp(Coordinates[Index], -Exponent);
    Sum = fma(Scaled, Scaled, Sum);
  }
  return ldexp(sqrt(Sum), Exponent);
}

/// Runs the Bessel recurrence upwards from orders 0 and 1.
template <class Type>
__device__ Type raiseOrder(int Order, Type x, Type Lower, Type Upper) {
  for (int Index = 1; Index < Order && !__builtin_isinf(Upper); ++Index) {
    Type Next = 2 * Index / x * Upper - Lower;
    Lower = Upper;
    Upper = Next;
  }
  return Order < 0 ? Type(__builtin_nanf("")) : Order == 0 ? Lower : Upper;
}

template <class Type> __device__ Type besselJ(int Order, Type x) {
  if (Order < 2 || !(fabs(x) < Order))
    return raiseOrder(Order, x, j0(x), j1(x));
  // Upwards is unstable here. The ratios of neighbouring orders are not, and
  // are anchored at whichever of J0 and J1 is further from a zero.
  Type Ratio = 0, Product = 1;
  for (int Index = Order + 20 + int(sqrt(40.0f * Order)); Index > 1; --Index) {
    Ratio = x / (2 * Index - x * Ratio);
    if (Index <= Order)
      Product *= Ratio;
  }
  Type Zeroth = j0(x), First = j1(x);
  return Product *
         (fabs(First) > fabs(Zeroth) ? First : Zeroth * x / (2 - x * Ratio));
}

template <class Type> __host__ __device__ Type anyValue();

/// The result of min and max, whose operands are numbers or have one type.
template <class Lhs, class Rhs>
using Common = If<__is_same(Lhs, Rhs) || (__is_scalar(Lhs) && __is_scalar(Rhs)),
                  __decay(decltype(true ? anyValue<Lhs>() : anyValue<Rhs>()))>;

} // namespace __hipshot

#define __HIPSHOT_DERIVED(Result, Name, Parameters, ...)                       \
  static __HIPSHOT_DEVICE Result Name Parameters { return __VA_ARGS__; }

// Those outside the C++ standard give way to a program's own.
#define __HIPSHOT_FURTHER(Result, Name, Parameters, ...)                       \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE Result Name Parameters {                 \
    return __VA_ARGS__;                                                        \
  }

// Once for each spelling: sincos for float and double, and sincosf.
// clang-format off
#define __HIPSHOT_DERIVED_MATH(Type, Suffix)                                   \
  __HIPSHOT_DERIVED(Type, scalbn##Suffix, (Type x, int Exponent),              \
                    ldexp(x, Exponent))                                        \
  __HIPSHOT_DERIVED(Type, scalbln##Suffix, (Type x, long Exponent),            \
                    ldexp(x, int(Exponent < -65536 ? -65536                    \
                                 : Exponent > 65536 ? 65536 : Exponent)))      \
  __HIPSHOT_DERIVED(Type, frexp##Suffix, (Type x, int *Exponent),              \
                    __hipshot::splitExponent(x, Exponent))                     \
  __HIPSHOT_DERIVED(Type, modf##Suffix, (Type x, Type *Whole),                 \
                    __hipshot::splitFraction(x, Whole))                        \
  __HIPSHOT_DERIVED(Type, remquo##Suffix, (Type x, Type y, int *Quotient),     \
                    __hipshot::divideToNearest(x, y, Quotient))                \
  __HIPSHOT_DERIVED(long, lrint##Suffix, (Type x), rint(x))                    \
  __HIPSHOT_DERIVED(long long, llrint##Suffix, (Type x), rint(x))              \
  __HIPSHOT_DERIVED(long, lround##Suffix, (Type x), round(x))                  \
  __HIPSHOT_DERIVED(long long, llround##Suffix, (Type x), round(x))            \
  __HIPSHOT_FURTHER(void, sincos##Suffix, (Type x, Type *Sine, Type *Cosine),  \
                    __hipshot::target::sinCos(x, Sine, Cosine))                \
  __HIPSHOT_FURTHER(void, sincospi##Suffix, (Type x, Type *Sine, Type *Cosine),\
                    *Sine = sinpi(x), void(*Cosine = cospi(x)))                \
  __HIPSHOT_FURTHER(Type, jn##Suffix, (int Order, Type x),                     \
                    __hipshot::besselJ(Order, x))                              \
  __HIPSHOT_FURTHER(Type, yn##Suffix, (int Order, Type x),                     \
                    __hipshot::raiseOrder(Order, x, y0(x), y1(x)))             \
  __HIPSHOT_FURTHER(Type, norm##Suffix, (int Count, const Type *Coordinates),  \
                    __hipshot::length(Count, Coordinates))                     \
  __HIPSHOT_FURTHER(Type, rnorm##Suffix, (int Count, const Type *Coordinates), \
                    1 / __hipshot::length(Count, Coordinates))
// clang-format on
__HIPSHOT_DERIVED_MATH(float, )
__HIPSHOT_DERIVED_MATH(double, )
__HIPSHOT_DERIVED_MATH(float, f)
#undef __HIPSHOT_DERIVED_MATH
#undef __HIPSHOT_FURTHER

__HIPSHOT_DERIVED(int, ilogbf, (float x), ilogb(x))
__HIPSHOT_DERIVED(float, ldexpf, (float x, int Exponent), ldexp(x, Exponent))
__HIPSHOT_DERIVED(float, powif, (float x, int Exponent), powi(x, Exponent))
__HIPSHOT_DERIVED(float, pow, (float x, int Exponent), powi(x, Exponent))
__HIPSHOT_DERIVED(double, pow, (double x, int Exponent), powi(x, Exponent))
// A template, so that no other type converts to it.
template <class Half>
__HIPSHOT_DEVICE __hipshot::If<__is_same(Half, _Float16), Half>
pow(Half x, int Exponent) {
  return Half(powi(float(x), Exponent));
}
__HIPSHOT_DERIVED(float, fdividef, (float x, float y), x / y)
__HIPSHOT_DERIVED(float, nanf, (const char *), __builtin_nanf(""))
__HIPSHOT_DERIVED(double, nan, (const char *), __builtin_nan(""))

__HIPSHOT_DERIVED(int, abs, (int x), __builtin_elementwise_abs(x))
__HIPSHOT_DERIVED(long, abs, (long x), __builtin_elementwise_abs(x))
__HIPSHOT_DERIVED(long long, abs, (long long x), __builtin_elementwise_abs(x))
__HIPSHOT_DERIVED(long, labs, (long x), abs(x))
__HIPSHOT_DERIVED(long long, llabs, (long long x), abs(x))

// glibc's names for the classifiers.
__HIPSHOT_DERIVED(int, __isnanf, (float x), __builtin_isnan(x))
__HIPSHOT_DERIVED(int, __isnan, (double x), __builtin_isnan(x))
__HIPSHOT_DERIVED(int, __isinff, (float x), __builtin_isinf(x))
__HIPSHOT_DERIVED(int, __isinf, (double x), __builtin_isinf(x))
__HIPSHOT_DERIVED(int, __finitef, (float x), __builtin_isfinite(x))
__HIPSHOT_DERIVED(int, __finite, (double x), __builtin_isfinite(x))
__HIPSHOT_DERIVED(int, __signbitf, (float x), __builtin_signbit(x))
__HIPSHOT_DERIVED(int, __signbit, (double x), __builtin_signbit(x))
#undef __HIPSHOT_DERIVED

// Unqualified min and max, for the host too. The general form is less
// specialised than std::min or a user's template, and so gives way to them.
#define __HIPSHOT_EXTREME(Name, Before, After)                                 \
  template <class Lhs, class Rhs>                                              \
  __HIPSHOT_HOST_DEVICE constexpr __hipshot::Common<Lhs, Rhs> Name(Lhs x,      \
                                                                   Rhs y) {    \
    using Type = __hipshot::Common<Lhs, Rhs>;                                  \
    return Type(Before) < Type(After) ? Type(y) : Type(x);                     \
  }                                                                            \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE float Name(float x, float y) {           \
    return f##Name(x, y);                                                      \
  }                                                                            \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE double Name(double x, double y) {        \
    return f##Name(x, y);                                                      \
  }
__HIPSHOT_EXTREME(min, y, x)
__HIPSHOT_EXTREME(max, x, y)
#undef __HIPSHOT_EXTREME
