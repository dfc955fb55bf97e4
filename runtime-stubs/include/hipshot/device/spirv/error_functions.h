// The relatives of erf that OpenCL lacks.
#pragma once

namespace __hipshot {
namespace spirv {

constexpr double RootPi = 1.7724538509055160273;
constexpr double RootTwo = 1.4142135623730950488;

/// exp(x * x) * erfc(x).
template <class Type> __device__ Type scaledErfc(Type x) {
  if (x < (sizeof x == 4 ? 5 : 12)) {
    Type Square = x * x;
    if (Square > 710)
      return Type(__builtin_inff());
    return exp(Square) * (1 + fma(x, x, -Square)) * erfc(x);
  }
  Type Sum = 1;
  for (int Term = 14; Term > 0; --Term)
    Sum = 1 - Sum * (Term - Type(0.5)) / (x * x);
  return Sum / Type(RootPi) / x;
}

/// The root of erf(Root) = x, for |x| <= 0.5, by Newton's method.
template <class Type> __device__ Type inverseErfNearZero(Type x) {
  Type Root = x * (Type(RootPi) / 2);
  for (int Step = 0; Step < 4; ++Step)
    Root -= (erf(Root) - x) * exp(Root * Root) * (Type(RootPi) / 2);
  return Root;
}

/// The root of erfc(Root) = x, for x <= 0.5. Newton's method runs on the
/// logarithm, which is nearly quadratic and cannot underflow.
template <class Type> __device__ Type inverseErfcInTail(Type x) {
  if (x == 0)
    return Type(__builtin_inff());
  Type Log = log(x), Root = sqrt(-Log);
  for (int Step = 0; Step < 6; ++Step) {
    Type Scaled = scaledErfc(Root);
    Root += (log(Scaled) - fma(Root, Root, Log)) * Scaled * (Type(RootPi) / 2);
  }
  return Root;
}

template <class Type> __device__ Type inverseErf(Type x) {
  if (fabs(x) <= Type(0.5))
    return copysign(inverseErfNearZero(x), x);
  return copysign(inverseErfcInTail(1 - fabs(x)), x);
}

template <class Type> __device__ Type inverseErfc(Type x) {
  return x < Type(0.5) ? inverseErfcInTail(x) : inverseErf(1 - x);
}

template <class Type> __device__ Type normalCdf(Type x) {
  if (!(x < -1))
    return erfc(-x / Type(RootTwo)) / 2;
  if (x < -39)
    return 0;
  // In the tail, erfc would magnify the rounding error of the division.
  Type Square = x * x;
  return scaledErfc(-x / Type(RootTwo)) / 2 * (1 - fma(x, x, -Square) / 2) *
         exp(-Square / 2);
}

template <class Type> __device__ Type inverseNormalCdf(Type x) {
  return -Type(RootTwo) * inverseErfc(2 * x);
}

} // namespace spirv
} // namespace __hipshot
