// Complex numbers as pairs of floats or doubles, for C and C++.
#pragma once

#include <hipshot/macros/hide.h>

#include <hip/hip_vector_types.h>

#if !defined(__HIPCC_RTC__)
#include <math.h>
#endif

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

// Suffix is f for single precision, as in <math.h>.
#define __HIPSHOT_COMPLEX(Complex, Type, Suffix)                               \
  static __HIPSHOT_HOST_DEVICE Complex make_##Complex(Type x, Type y) {        \
    return make_##Type##2(x, y);                                               \
  }                                                                            \
  static __HIPSHOT_HOST_DEVICE Type hipCreal##Suffix(Complex z) {              \
    return z.x;                                                                \
  }                                                                            \
  static __HIPSHOT_HOST_DEVICE Type hipCimag##Suffix(Complex z) {              \
    return z.y;                                                                \
  }                                                                            \
  static __HIPSHOT_HOST_DEVICE Complex hipConj##Suffix(Complex z) {            \
    return make_##Complex(z.x, -z.y);                                          \
  }                                                                            \
  static __HIPSHOT_HOST_DEVICE Type hipCsqabs##Suffix(Complex z) {             \
    return z.x * z.x + z.y * z.y;                                              \
  }                                                                            \
  static __HIPSHOT_HOST_DEVICE Type hipCabs##Suffix(Complex z) {               \
    return hypot##Suffix(z.x, z.y);                                            \
  }                                                                            \
  static __HIPSHOT_HOST_DEVICE Complex hipCadd##Suffix(Complex z, Complex w) { \
    return make_##Complex(z.x + w.x, z.y + w.y);                               \
  }                                                                            \
  static __HIPSHOT_HOST_DEVICE Complex hipCsub##Suffix(Complex z, Complex w) { \
    return make_##Complex(z.x - w.x, z.y - w.y);                               \
  }                                                                            \
  static __HIPSHOT_HOST_DEVICE Complex hipCmul##Suffix(Complex z, Complex w) { \
    return make_##Complex(z.x * w.x - z.y * w.y, z.x * w.y + z.y * w.x);       \
  }                                                                            \
  static __HIPSHOT_HOST_DEVICE Complex hipCfma##Suffix(Complex z, Complex w,   \
                                                       Complex Addend) {       \
    return make_##Complex(z.x * w.x + Addend.x - z.y * w.y,                    \
                          z.x * w.y + Addend.y + z.y * w.x);                   \
  }                                                                            \
  static __HIPSHOT_HOST_DEVICE Complex hipCdiv##Suffix(Complex z, Complex w) { \
    /* A power of two keeps the norm in range, and rounds nothing. */          \
    int Exponent = 0;                                                          \
    frexp##Suffix(fabs##Suffix(w.x) + fabs##Suffix(w.y), &Exponent);           \
    Type Scale = ldexp##Suffix((Type)1, -Exponent);                            \
    Complex Divisor = make_##Complex(w.x * Scale, -w.y * Scale);               \
    Complex Product =                                                          \
        hipCmul##Suffix(make_##Complex(z.x * Scale, z.y * Scale), Divisor);    \
    Type Norm = hipCsqabs##Suffix(Divisor);                                    \
    return make_##Complex(Product.x / Norm, Product.y / Norm);                 \
  }
__HIPSHOT_COMPLEX(hipFloatComplex, float, f)
__HIPSHOT_COMPLEX(hipDoubleComplex, double, )
#undef __HIPSHOT_COMPLEX

static __HIPSHOT_HOST_DEVICE hipComplex make_hipComplex(float x, float y) {
  return make_hipFloatComplex(x, y);
}

static __HIPSHOT_HOST_DEVICE hipFloatComplex
hipComplexDoubleToFloat(hipDoubleComplex z) {
  return make_hipFloatComplex((float)z.x, (float)z.y);
}

static __HIPSHOT_HOST_DEVICE hipDoubleComplex
hipComplexFloatToDouble(hipFloatComplex z) {
  return make_hipDoubleComplex(z.x, z.y);
}

#include <hipshot/macros/restore.h>
