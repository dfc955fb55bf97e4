// Arithmetic and conversions with a chosen rounding: __fadd_rd and its kin.
// The portable forms round to nearest, find on which side the exact result
// lies, and step one place if that is the wrong side.
#pragma once

#include <hipshot/device/math.h>
#include <hipshot/rounding_mode.h>

namespace __hipshot {
namespace directed {

/// Error has the sign of the exact result less Nearest, or is zero or NaN if
/// there is none.
template <Rounding Mode, class Type, class Difference>
__HIPSHOT_DEVICE Type step(Type Nearest, Difference Error) {
  const Type Infinity = __builtin_huge_valf();
  bool Inwards = Mode == Rounding::Zero;
  if (Error > 0 && (Mode == Rounding::Up || (Inwards && Nearest < 0)))
    return nextafter(Nearest, Infinity);
  if (Error < 0 && (Mode == Rounding::Down || (Inwards && Nearest > 0)))
    return nextafter(Nearest, -Infinity);
  return Nearest;
}

template <class Type> __HIPSHOT_DEVICE Type sumError(Type x, Type y) {
  __HIPSHOT_AS_WRITTEN
  return fabs(x) < fabs(y) ? x - (x + y - y) : y - (x + y - x);
}

template <Rounding Mode, class Type> __HIPSHOT_DEVICE Type add(Type x, Type y) {
  __HIPSHOT_AS_WRITTEN
  // Operands that cancel give -0 in this one direction.
  if (Mode == Rounding::Down)
    return -step<Rounding::Up>(-x - y, -sumError(x, y));
  return step<Mode>(x + y, sumError(x, y));
}

template <Rounding Mode, class Type>
__HIPSHOT_DEVICE Type subtract(Type x, Type y) {
  return add<Mode>(x, -y);
}

// The rest scale their operands to near 1, where no error term underflows.
template <Rounding Mode, class Type>
__HIPSHOT_DEVICE Type multiply(Type x, Type y) {
  __HIPSHOT_AS_WRITTEN
  int XScale, YScale;
  Type Product = x * y, Lhs = frexp(x, &XScale), Rhs = frexp(y, &YScale);
  return step<Mode>(Product, fma(Lhs, Rhs, -ldexp(Product, -XScale - YScale)));
}

template <Rounding Mode, class Type>
__HIPSHOT_DEVICE Type divide(Type x, Type y) {
  int XScale, YScale;
  Type Quotient = x / y, Lhs = frexp(x, &XScale), Rhs = frexp(y, &YScale);
  Type Rest = fma(-ldexp(Quotient, YScale - XScale), Rhs, Lhs);
  return step<Mode>(Quotient, y < 0 ? -Rest : Rest);
}

template <Rounding Mode, class Type> __HIPSHOT_DEVICE Type invert(Type x) {
  return divide<Mode>(Type(1), x);
}

template <Rounding Mode, class Type> __HIPSHOT_DEVICE Type squareRoot(Type x) {
  int Scale;
  Type Root = sqrt(x), Scaled = frexp(Root, &Scale);
  return step<Mode>(Root, fma(-Scaled, Scaled, ldexp(x, -2 * Scale)));
}

/// The error term is Boldo and Muller's.
template <Rounding Mode, class Type>
__HIPSHOT_DEVICE Type multiplyAdd(Type x, Type y, Type z) {
  __HIPSHOT_AS_WRITTEN
  Type Nearest = fma(x, y, z);
  if (Mode == Rounding::Nearest || !__builtin_isfinite(x) ||
      !__builtin_isfinite(y) || !__builtin_isfinite(z))
    return Nearest;
  if (x == 0 || y == 0)
    return add<Mode>(x * y, z);
  if (z == 0)
    return multiply<Mode>(x, y);
  if (__builtin_isinf(Nearest))
    return step<Mode>(Nearest, -Nearest);

  // A term this far below the other matters only by its sign.
  const int Negligible = sizeof(Type) == 4 ? -56 : -112;
  int XScale, YScale, ZScale;
  x = frexp(x, &XScale), y = frexp(y, &YScale), z = frexp(z, &ZScale);
  int Scale = max(XScale + YScale, ZScale);
  x = ldexp(x, max(XScale + YScale - Scale, Negligible));
  z = ldexp(z, max(ZScale - Scale, Negligible));
  Type High = x * y, Low = fma(x, y, -High), Tail = z + Low;
  Type Error = High + Tail - ldexp(Nearest, -Scale) + sumError(High, Tail) +
               sumError(z, Low);
  if (Mode == Rounding::Down && Nearest == 0 && Error == 0)
    return -Type(0);
  return step<Mode>(Nearest, Error);
}

/// The least power of two above every value of Integer.
template <class Integer, class Type> __HIPSHOT_DEVICE Type limit() {
  return Type(2) *
         Type(1ull << (8 * sizeof(Integer) - 1 - __is_signed(Integer)));
}

/// Saturates, and gives 0 for a NaN.
template <Rounding Mode, class Integer, class Type>
__HIPSHOT_DEVICE Integer toInteger(Type x) {
  const Integer Least =
      __is_signed(Integer) ? Integer(1ull << (8 * sizeof(Integer) - 1)) : 0;
  Type Whole = Mode == Rounding::Nearest ? rint(x)
               : Mode == Rounding::Up    ? ceil(x)
               : Mode == Rounding::Down  ? floor(x)
                                         : x;
  return Whole >= limit<Integer, Type>() ? Integer(~Least)
         : Whole > Type(Least)           ? Integer(Whole)
         : Whole == Whole                ? Least
                                         : Integer(0);
}

template <Rounding Mode, class Type, class Integer>
__HIPSHOT_DEVICE Type fromInteger(Integer x) {
  Type Nearest = x;
  if (Nearest >= limit<Integer, Type>())
    return step<Mode>(Nearest, -1);
  return step<Mode>(Nearest, (x > Integer(Nearest)) - (x < Integer(Nearest)));
}

template <Rounding Mode, class Type> __HIPSHOT_DEVICE Type narrow(double x) {
  return step<Mode>(Type(x), x - Type(x));
}

} // namespace directed
} // namespace __hipshot

#define __HIPSHOT_OPERATION(Suffix, Mode, Name, Type, Arity, Function)         \
  __HIPSHOT_INTRINSIC(                                                         \
      Type, Name##Suffix, __HIPSHOT_PARAMETERS_##Arity(Type),                  \
      __hipshot::directed::Function<Mode> __HIPSHOT_ARGUMENTS_##Arity)
#define __HIPSHOT_OPERATIONS(FloatName, DoubleName, ...)                       \
  __HIPSHOT_EACH_ROUNDING(__HIPSHOT_OPERATION, FloatName, float, __VA_ARGS__)  \
  __HIPSHOT_EACH_ROUNDING(__HIPSHOT_OPERATION, DoubleName, double, __VA_ARGS__)
__HIPSHOT_OPERATIONS(fadd, dadd, 2, add)
__HIPSHOT_OPERATIONS(fsub, dsub, 2, subtract)
__HIPSHOT_OPERATIONS(fmul, dmul, 2, multiply)
__HIPSHOT_OPERATIONS(fdiv, ddiv, 2, divide)
__HIPSHOT_OPERATIONS(frcp, drcp, 1, invert)
__HIPSHOT_OPERATIONS(fsqrt, dsqrt, 1, squareRoot)
__HIPSHOT_OPERATIONS(fmaf, fma, 3, multiplyAdd)
#undef __HIPSHOT_OPERATIONS
#undef __HIPSHOT_OPERATION

#define __HIPSHOT_CONVERSION(Suffix, Mode, Name, From, To, Function)           \
  __HIPSHOT_INTRINSIC(To, Name##Suffix, (From x),                              \
                      __hipshot::directed::Function<Mode, To>(x))
#define __HIPSHOT_CONVERSIONS(...)                                             \
  __HIPSHOT_EACH_ROUNDING(__HIPSHOT_CONVERSION, __VA_ARGS__)
__HIPSHOT_CONVERSIONS(float2int, float, int, toInteger)
__HIPSHOT_CONVERSIONS(float2uint, float, unsigned, toInteger)
__HIPSHOT_CONVERSIONS(float2ll, float, long long, toInteger)
__HIPSHOT_CONVERSIONS(float2ull, float, unsigned long long, toInteger)
__HIPSHOT_CONVERSIONS(double2int, double, int, toInteger)
__HIPSHOT_CONVERSIONS(double2uint, double, unsigned, toInteger)
__HIPSHOT_CONVERSIONS(double2ll, double, long long, toInteger)
__HIPSHOT_CONVERSIONS(double2ull, double, unsigned long long, toInteger)
__HIPSHOT_CONVERSIONS(int2float, int, float, fromInteger)
__HIPSHOT_CONVERSIONS(uint2float, unsigned, float, fromInteger)
__HIPSHOT_CONVERSIONS(ll2float, long long, float, fromInteger)
__HIPSHOT_CONVERSIONS(ull2float, unsigned long long, float, fromInteger)
__HIPSHOT_CONVERSIONS(ll2double, long long, double, fromInteger)
__HIPSHOT_CONVERSIONS(ull2double, unsigned long long, double, fromInteger)
__HIPSHOT_CONVERSIONS(double2float, double, float, narrow)
#undef __HIPSHOT_CONVERSIONS
#undef __HIPSHOT_CONVERSION
