// What Clang calls to multiply and divide complex numbers, std::complex among
// them. Infinities follow Annex G of the C standard.
#pragma once

#include <hipshot/device/math.h>

namespace __hipshot {

/// If x + iy is infinite, reduces it to its direction and returns true.
template <class Type> __HIPSHOT_DEVICE bool toDirection(Type &x, Type &y) {
  if (!__builtin_isinf(x) && !__builtin_isinf(y))
    return false;
  x = copysign(Type(__builtin_isinf(x) != 0), x);
  y = copysign(Type(__builtin_isinf(y) != 0), y);
  return true;
}

/// (x + iy) * (z + iw).
template <class Complex, class Type>
__HIPSHOT_DEVICE Complex complexProduct(Type x, Type y, Type z, Type w) {
  bool LhsInfinite = toDirection(x, y), RhsInfinite = toDirection(z, w);
  Type Scale = LhsInfinite || RhsInfinite ? __builtin_huge_valf() : 1;
  return {Scale * (x * z - y * w), Scale * (x * w + y * z)};
}

/// (x + iy) / (z + iw).
template <class Complex, class Type>
__HIPSHOT_DEVICE Complex complexQuotient(Type x, Type y, Type z, Type w) {
  if (z == 0 && w == 0)
    return {x / z, y / z};
  Type Scale = toDirection(x, y) ? __builtin_huge_valf() : 1;
  if (toDirection(z, w))
    Scale *= 0;
  // Brings the divisor near 1, where its norm is in range.
  int Exponent;
  frexp(fmax(fabs(z), fabs(w)), &Exponent);
  z = ldexp(z, -Exponent), w = ldexp(w, -Exponent);
  Type Norm = z * z + w * w;
  return {Scale * ldexp((x * z + y * w) / Norm, -Exponent),
          Scale * ldexp((y * z - x * w) / Norm, -Exponent)};
}

} // namespace __hipshot

#define __HIPSHOT_COMPLEX(Name, Type, Function)                                \
  extern "C" __device__ inline _Complex Type Name(Type x, Type y, Type z,      \
                                                  Type w) {                    \
    return __hipshot::Function<_Complex Type>(x, y, z, w);                     \
  }
__HIPSHOT_COMPLEX(__mulsc3, float, complexProduct)
__HIPSHOT_COMPLEX(__muldc3, double, complexProduct)
__HIPSHOT_COMPLEX(__divsc3, float, complexQuotient)
__HIPSHOT_COMPLEX(__divdc3, double, complexQuotient)
#undef __HIPSHOT_COMPLEX
