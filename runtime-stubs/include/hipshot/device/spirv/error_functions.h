// The relatives of erf that OpenCL lacks.
#pragma once

namespace __hipshot {
namespace spirv {

constexpr double RootPi = 1.7724538509055160273;
constexpr double RootTwo = 1.4142135623730950488;

/// exp(x * x) * erfc(x).
__device__ inline double scaledErfc(double x) {
  if (x < 12) {
    double Square = x * x;
    if (Square > 710)
      return __builtin_inf();
    return exp(Square) * (1 + fma(x, x, -Square)) * erfc(x);
  }
  double Sum = 1;
  for (int Term = 14; Term > 0; --Term)
    Sum = 1 - Sum * (Term - 0.5) / (x * x);
  return Sum / RootPi / x;
}

/// The root of erf(Root) = x, for |x| <= 0.5, by Newton's method.
__device__ inline double inverseErfNearZero(double x) {
  double Root = x * (RootPi / 2);
  for (int Step = 0; Step < 4; ++Step)
    Root -= (erf(Root) - x) * exp(Root * Root) * (RootPi / 2);
  return Root;
}

/// The root of erfc(Root) = x, for x <= 0.5. Newton's method runs on the
/// logarithm, which is nearly quadratic and cannot underflow.
__device__ inline double inverseErfcInTail(double x) {
  if (x == 0)
    return __builtin_inf();
  double Log = log(x), Root = sqrt(-Log);
  for (int Step = 0; Step < 6; ++Step) {
    double Scaled = scaledErfc(Root);
    Root += (log(Scaled) - fma(Root, Root, Log)) * Scaled * (RootPi / 2);
  }
  return Root;
}

__device__ inline double inverseErf(double x) {
  if (fabs(x) <= 0.5)
    return copysign(inverseErfNearZero(x), x);
  return copysign(inverseErfcInTail(1 - fabs(x)), x);
}

__device__ inline double inverseErfc(double x) {
  return x < 0.5 ? inverseErfcInTail(x) : inverseErf(1 - x);
}

__device__ inline double normalCdf(double x) {
  if (!(x < -1))
    return erfc(-x / RootTwo) / 2;
  if (x < -39)
    return 0;
  // In the tail, erfc would magnify the rounding error of the division.
  double Square = x * x;
  return scaledErfc(-x / RootTwo) / 2 * (1 - fma(x, x, -Square) / 2) *
         exp(-Square / 2);
}

__device__ inline double inverseNormalCdf(double x) {
  return -RootTwo * inverseErfc(2 * x);
}

} // namespace spirv
} // namespace __hipshot
