// Math on SPIR-V. A function's own mangled name is that of OpenCL's built-in,
// so only those that OpenCL lacks have a definition.
#pragma once

#define __HIPSHOT_FLOAT_SYMBOL(Name)
#define __HIPSHOT_DOUBLE_SYMBOL(Name)
#include <hipshot/device/math_library.h>
#include <hipshot/device/spirv/bessel.h>
#include <hipshot/device/spirv/error_functions.h>

#define __HIPSHOT_INTRINSIC __HIPSHOT_PORTABLE_INTRINSIC

__HIPSHOT_PURE float __opencl_pown(float, int) __asm__("_Z4pownfi");
__HIPSHOT_PURE double __opencl_pown(double, int) __asm__("_Z4powndi");

// The special functions are computed in double precision and then rounded.
#define __HIPSHOT_BEYOND_OPENCL(Type)                                          \
  __HIPSHOT_DEVICE Type powi(Type x, int Exponent) {                           \
    return __opencl_pown(x, Exponent);                                         \
  }                                                                            \
  __HIPSHOT_DEVICE Type rcbrt(Type x) { return 1 / cbrt(x); }                  \
  __HIPSHOT_DEVICE Type rhypot(Type x, Type y) { return 1 / hypot(x, y); }     \
  __HIPSHOT_DEVICE Type norm3d(Type x, Type y, Type z) {                       \
    return hypot(hypot(x, y), z);                                              \
  }                                                                            \
  __HIPSHOT_DEVICE Type rnorm3d(Type x, Type y, Type z) {                      \
    return 1 / norm3d(x, y, z);                                                \
  }                                                                            \
  __HIPSHOT_DEVICE Type norm4d(Type x, Type y, Type z, Type w) {               \
    return hypot(hypot(x, y), hypot(z, w));                                    \
  }                                                                            \
  __HIPSHOT_DEVICE Type rnorm4d(Type x, Type y, Type z, Type w) {              \
    return 1 / norm4d(x, y, z, w);                                             \
  }                                                                            \
  __HIPSHOT_SPECIAL(Type, erfinv, inverseErf(x))                               \
  __HIPSHOT_SPECIAL(Type, erfcinv, inverseErfc(x))                             \
  __HIPSHOT_SPECIAL(Type, erfcx, scaledErfc(x))                                \
  __HIPSHOT_SPECIAL(Type, normcdf, normalCdf(x))                               \
  __HIPSHOT_SPECIAL(Type, normcdfinv, inverseNormalCdf(x))                     \
  __HIPSHOT_SPECIAL(Type, j0, besselJ(0, x))                                   \
  __HIPSHOT_SPECIAL(Type, j1, besselJ(1, x))                                   \
  __HIPSHOT_SPECIAL(Type, y0, besselY(0, x))                                   \
  __HIPSHOT_SPECIAL(Type, y1, besselY(1, x))                                   \
  __HIPSHOT_SPECIAL(Type, cyl_bessel_i0, besselI(0, x))                        \
  __HIPSHOT_SPECIAL(Type, cyl_bessel_i1, besselI(1, x))
#define __HIPSHOT_SPECIAL(Type, Name, Call)                                    \
  __HIPSHOT_DEVICE Type Name(Type x) { return __hipshot::spirv::Call; }
__HIPSHOT_BEYOND_OPENCL(float)
__HIPSHOT_BEYOND_OPENCL(double)
#undef __HIPSHOT_SPECIAL
#undef __HIPSHOT_BEYOND_OPENCL
