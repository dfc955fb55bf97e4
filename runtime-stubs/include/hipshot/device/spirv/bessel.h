// Bessel functions of order 0 and 1, which OpenCL lacks. The formulas are those
// of Abramowitz and Stegun, chapter 9.
#pragma once

namespace __hipshot {
namespace spirv {

constexpr double Pi = 3.1415926535897932385;
constexpr double EulerGamma = 0.57721566490153286061;

/// Whether the asymptotic series reach the precision of x.
template <class Type> __device__ bool isLarge(Type x) {
  return !(x < (sizeof x == 4 ? 10 : 25));
}

template <class Type> struct BesselPair {
  Type First, Second;
};

/// The ratio of term Index to the one before it in the asymptotic series.
template <class Type>
__device__ Type hankelRatio(int Order, int Index, Type x) {
  return (4 * Order - (2 * Index - 1) * (2 * Index - 1)) / (8 * Index * x);
}

/// J and Y for a large argument.
template <class Type>
__device__ BesselPair<Type> besselAsymptotic(int Order, Type x) {
  if (x == Type(__builtin_inff()))
    return {0, 0};
  Type Even = 1, Odd = 0, Term = 1;
  for (int Index = 1; Index < 24; Index += 2) {
    Odd += Term *= hankelRatio(Order, Index, x);
    Even += Term *= -hankelRatio(Order, Index + 1, x);
  }
  // The phase, x less an odd multiple of pi / 4, is never formed.
  Type Sum = sin(x) + cos(x), Difference = sin(x) - cos(x);
  Type Cosine = Order == 0 ? Sum : Difference;
  Type Sine = Order == 0 ? Difference : -Sum;
  Type Scale = 1 / (sqrt(Type(Pi)) * sqrt(x));
  return {Scale * (Even * Cosine - Odd * Sine),
          Scale * (Even * Sine + Odd * Cosine)};
}

/// J and Y for a moderate argument: Miller's downward recurrence gives J of
/// every order up to a common factor, and Neumann's series over them give Y.
template <class Type>
__device__ BesselPair<Type> besselRecurrence(int Order, Type x) {
  constexpr Type Tiny = Type(sizeof x == 4 ? 1e-25 : 1e-200);
  Type Even = Tiny, Odd = 0, Norm = 0, EvenSeries = 0, OddSeries = 0;
  for (int Half = int(x) + 14; Half > 0; --Half) {
    Type Weight = Type(Half % 2 ? -1 : 1) / Half;
    Type Lower = 4 * Half / x * Even - Odd;
    Norm += 2 * Even;
    EvenSeries += Weight * Even;
    OddSeries += Weight * (Lower - Odd);
    Odd = Lower;
    Even = (4 * Half - 2) / x * Odd - Even;
    // A float has too little range for the whole run.
    if (sizeof x == 4 && fabs(Even) > Type(1e10))
      Even *= Tiny, Odd *= Tiny, Norm *= Tiny, EvenSeries *= Tiny,
          OddSeries *= Tiny;
  }
  Norm += Even;
  Type Log = log(x / 2) + Type(EulerGamma);
  if (Order == 0)
    return {Even / Norm, 2 / Type(Pi) * (Log * Even - 2 * EvenSeries) / Norm};
  return {Odd / Norm, 2 / Type(Pi) * (Log * Odd - Even / x + OddSeries) / Norm};
}

/// J and Y for an argument that is not negative.
template <class Type> __device__ BesselPair<Type> bessel(int Order, Type x) {
  constexpr Type Small = Type(sizeof x == 4 ? 1e-4 : 1e-9);
  if (x < Small && Order == 0)
    return {1, 2 / Type(Pi) * (log(x) - log(Type(2)) + Type(EulerGamma))};
  if (x < Small)
    return {x / 2, -2 / Type(Pi) / x};
  return isLarge(x) ? besselAsymptotic(Order, x) : besselRecurrence(Order, x);
}

template <class Type> __device__ Type besselJ(int Order, Type x) {
  Type Value = bessel(Order, fabs(x)).First;
  return Order == 1 ? Value * copysign(Type(1), x) : Value;
}

template <class Type> __device__ Type besselY(int Order, Type x) {
  return x < 0 ? Type(__builtin_nanf("")) : bessel(Order, fabs(x)).Second;
}

template <class Type> __device__ Type besselI(int Order, Type x) {
  Type Size = fabs(x), Sum = 1, Term = 1;
  if (!isLarge(Size)) {
    for (int Index = 1; Index < 48; ++Index)
      Sum += Term *= x * x / (4 * Index * (Index + Order));
    return Order == 1 ? Sum * x / 2 : Sum;
  }
  for (int Index = 1; Index < 24; ++Index)
    Sum += Term *= -hankelRatio(Order, Index, Size);
  // In two halves, so that only a result out of range overflows.
  Type Root = exp(Size / 2);
  Type Value = Size > 720 ? Type(__builtin_inff())
                          : Sum / sqrt(2 * Type(Pi) * Size) * Root * Root;
  return Order == 1 ? copysign(Value, x) : Value;
}

} // namespace spirv
} // namespace __hipshot
