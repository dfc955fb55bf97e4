// Math on SPIR-V. A function's own mangled name is that of OpenCL's built-in,
// so only those that OpenCL lacks have a definition. Many GPUs have no double
// precision, so no float function uses it.
#pragma once

#define __HIPSHOT_FLOAT_SYMBOL(Name)
#define __HIPSHOT_DOUBLE_SYMBOL(Name)
#include <hipshot/device/math_library.h>
#include <hipshot/device/spirv/bessel.h>
#include <hipshot/device/spirv/error_functions.h>

#define __HIPSHOT_INTRINSIC __HIPSHOT_PORTABLE_INTRINSIC

__HIPSHOT_PURE float __opencl_pown(float, int) __asm__("_Z4pownfi");
__HIPSHOT_PURE double __opencl_pown(double, int) __asm__("_Z4powndi");

#define __HIPSHOT_DEFINITION(Result, Name, Parameters, ...)                    \
  __HIPSHOT_DEVICE Result Name Parameters { return __VA_ARGS__; }

// OpenCL has these for float too, but under a name that a program may define.
__HIPSHOT_DEFINITION(float, rsqrtf, (float x), 1 / sqrt(x))
#define __HIPSHOT_RENAMED(Name)                                                \
  __HIPSHOT_PURE float __opencl_##Name(float) __asm__("hipshot." #Name);       \
  __HIPSHOT_DEFINITION(float, Name, (float x), __opencl_##Name(x))
__HIPSHOT_RENAMED(exp10f)
__HIPSHOT_RENAMED(sinpif)
__HIPSHOT_RENAMED(cospif)
#undef __HIPSHOT_RENAMED

__HIPSHOT_DEFINITION(float, powi, (float x, int y), __opencl_pown(x, y))
__HIPSHOT_DEFINITION(double, powi, (double x, int y), __opencl_pown(x, y))

#define __HIPSHOT_BOTH(Name, Arity, ...)                                       \
  __HIPSHOT_DEFINITION(float, Name##f, __HIPSHOT_PARAMETERS_##Arity(float),    \
                       __VA_ARGS__)                                            \
  __HIPSHOT_DEFINITION(double, Name, __HIPSHOT_PARAMETERS_##Arity(double),     \
                       __VA_ARGS__)
__HIPSHOT_BOTH(rcbrt, 1, 1 / cbrt(x))
__HIPSHOT_BOTH(rhypot, 2, 1 / hypot(x, y))
__HIPSHOT_BOTH(norm3d, 3, hypot(hypot(x, y), z))
__HIPSHOT_BOTH(rnorm3d, 3, 1 / hypot(hypot(x, y), z))
__HIPSHOT_BOTH(norm4d, 4, hypot(hypot(x, y), hypot(z, w)))
__HIPSHOT_BOTH(rnorm4d, 4, 1 / hypot(hypot(x, y), hypot(z, w)))

__HIPSHOT_BOTH(erfinv, 1, __hipshot::spirv::inverseErf(x))
__HIPSHOT_BOTH(erfcinv, 1, __hipshot::spirv::inverseErfc(x))
__HIPSHOT_BOTH(erfcx, 1, __hipshot::spirv::scaledErfc(x))
__HIPSHOT_BOTH(normcdf, 1, __hipshot::spirv::normalCdf(x))
__HIPSHOT_BOTH(normcdfinv, 1, __hipshot::spirv::inverseNormalCdf(x))
__HIPSHOT_BOTH(j0, 1, __hipshot::spirv::besselJ(0, x))
__HIPSHOT_BOTH(j1, 1, __hipshot::spirv::besselJ(1, x))
__HIPSHOT_BOTH(y0, 1, __hipshot::spirv::besselY(0, x))
__HIPSHOT_BOTH(y1, 1, __hipshot::spirv::besselY(1, x))
__HIPSHOT_BOTH(cyl_bessel_i0, 1, __hipshot::spirv::besselI(0, x))
__HIPSHOT_BOTH(cyl_bessel_i1, 1, __hipshot::spirv::besselI(1, x))
#undef __HIPSHOT_BOTH
#undef __HIPSHOT_DEFINITION

namespace __hipshot {
namespace target {

/// Corrects an estimate by exact tests of the midpoints beside it.
__HIPSHOT_DEVICE float roundedRsqrt(float x) {
  if (!(x > 0) || __builtin_isinf(x))
    return 1 / sqrt(x);
  // From the bits: a driver's ldexp may flush a denormal, and 0 ends no loop.
  unsigned Raw = __builtin_bit_cast(unsigned, x);
  int Shift = Raw < 0x800000 ? __builtin_clz(Raw) - 8 : 0;
  Raw <<= Shift;
  int Power = int(Raw >> 23) - 127 - Shift, Half = Power >> 1;
  unsigned long long Bits = ((Raw & 0x7FFFFF) | 0x800000) << (Power & 1);
  float Scaled = float(unsigned(Bits)) / 8388608;
  unsigned long long Root = unsigned(16777216 / sqrt(Scaled));
  // Each product is near 2^73, so its low bits tell on which side it lies.
  while (((2 * Root + 1) * (2 * Root + 1) * Bits) >> 63)
    ++Root;
  while (!(((2 * Root - 1) * (2 * Root - 1) * Bits) >> 63))
    --Root;
  return ldexp(float(unsigned(Root)), -24 - Half);
}

/// Of three values that fit a 16-bit format. An inexact result is made odd.
__HIPSHOT_PURE float multiplyAddToOdd(float, float,
                                      float) __asm__("hipshot.fma.odd");

} // namespace target
} // namespace __hipshot
