// Bessel functions of order 0 and 1, which OpenCL lacks. The formulas are those
// of Abramowitz and Stegun, chapter 9.
#pragma once

namespace __hipshot {
namespace spirv {

constexpr double Pi = 3.1415926535897932385;
constexpr double EulerGamma = 0.57721566490153286061;

/// From here on, the asymptotic series reach double precision.
constexpr double LargeArgument = 25;

struct BesselPair {
  double First, Second;
};

/// The ratio of term Index to the one before it in the asymptotic series.
__device__ inline double hankelRatio(int Order, int Index, double x) {
  return (4 * Order - (2 * Index - 1) * (2 * Index - 1)) / (8 * Index * x);
}

/// J and Y for a large argument.
__device__ inline BesselPair besselAsymptotic(int Order, double x) {
  if (x == __builtin_inf())
    return {0, 0};
  double Even = 1, Odd = 0, Term = 1;
  for (int Index = 1; Index < 24; Index += 2) {
    Odd += Term *= hankelRatio(Order, Index, x);
    Even += Term *= -hankelRatio(Order, Index + 1, x);
  }
  // The phase, x less an odd multiple of pi / 4, is never formed.
  double Sum = sin(x) + cos(x), Difference = sin(x) - cos(x);
  double Cosine = Order == 0 ? Sum : Difference;
  double Sine = Order == 0 ? Difference : -Sum;
  double Scale = 1 / (sqrt(Pi) * sqrt(x));
  return {Scale * (Even * Cosine - Odd * Sine),
          Scale * (Even * Sine + Odd * Cosine)};
}

/// J and Y for a moderate argument: Miller's downward recurrence gives J of
/// every order up to a common factor, and Neumann's series over them give Y.
__device__ inline BesselPair besselRecurrence(int Order, double x) {
  double Even = 1e-200, Odd = 0, Norm = 0, EvenSeries = 0, OddSeries = 0;
  for (int Half = int(x) + 14; Half > 0; --Half) {
    double Weight = (Half % 2 ? -1.0 : 1.0) / Half;
    double Lower = 4 * Half / x * Even - Odd;
    Norm += 2 * Even;
    EvenSeries += Weight * Even;
    OddSeries += Weight * (Lower - Odd);
    Odd = Lower;
    Even = (4 * Half - 2) / x * Odd - Even;
  }
  Norm += Even;
  double Log = log(x / 2) + EulerGamma;
  if (Order == 0)
    return {Even / Norm, 2 / Pi * (Log * Even - 2 * EvenSeries) / Norm};
  return {Odd / Norm, 2 / Pi * (Log * Odd - Even / x + OddSeries) / Norm};
}

/// J and Y for an argument that is not negative.
__device__ inline BesselPair bessel(int Order, double x) {
  if (x < 1e-9 && Order == 0)
    return {1, 2 / Pi * (log(x) - log(2.0) + EulerGamma)};
  if (x < 1e-9)
    return {x / 2, -2 / Pi / x};
  return x < LargeArgument ? besselRecurrence(Order, x)
                           : besselAsymptotic(Order, x);
}

__device__ inline double besselJ(int Order, double x) {
  double Value = bessel(Order, fabs(x)).First;
  return Order == 1 ? Value * copysign(1.0, x) : Value;
}

__device__ inline double besselY(int Order, double x) {
  return x < 0 ? __builtin_nan("") : bessel(Order, fabs(x)).Second;
}

__device__ inline double besselI(int Order, double x) {
  double Size = fabs(x), Sum = 1, Term = 1;
  if (Size < LargeArgument) {
    for (int Index = 1; Index < 48; ++Index)
      Sum += Term *= x * x / (4 * Index * (Index + Order));
    return Order == 1 ? Sum * x / 2 : Sum;
  }
  for (int Index = 1; Index < 24; ++Index)
    Sum += Term *= -hankelRatio(Order, Index, Size);
  // In two halves, so that only a result out of range overflows.
  double Root = exp(Size / 2);
  double Value =
      Size > 720 ? __builtin_inf() : Sum / sqrt(2 * Pi * Size) * Root * Root;
  return Order == 1 ? copysign(Value, x) : Value;
}

} // namespace spirv
} // namespace __hipshot
