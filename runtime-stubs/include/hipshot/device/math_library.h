// Declares the functions of math.def, and the few others that come straight
// from the target's math library. A target's math.h includes this after
// defining __HIPSHOT_FLOAT_SYMBOL and __HIPSHOT_DOUBLE_SYMBOL, which give a
// function's asm label, and then defines whatever its library lacks.
#pragma once

#include <hipshot/traits.h>

#define __HIPSHOT_FROM_LIBRARY __HIPSHOT_DECLARE, library
#define __HIPSHOT_DECLARE(Name, Arity, Unused)                                 \
  __HIPSHOT_PURE float Name __HIPSHOT_PARAMETERS_##Arity(float)                \
      __HIPSHOT_FLOAT_SYMBOL(Name);                                            \
  __HIPSHOT_PURE double Name __HIPSHOT_PARAMETERS_##Arity(double)              \
      __HIPSHOT_DOUBLE_SYMBOL(Name);

#define __HIPSHOT_FROM_BUILTIN(Builtin) __HIPSHOT_DEFINE, Builtin
#define __HIPSHOT_DEFINE(Name, Arity, Builtin)                                 \
  static __HIPSHOT_DEVICE float Name __HIPSHOT_PARAMETERS_##Arity(float) {     \
    return __builtin_elementwise_##Builtin __HIPSHOT_ARGUMENTS_##Arity;        \
  }                                                                            \
  static __HIPSHOT_DEVICE double Name __HIPSHOT_PARAMETERS_##Arity(double) {   \
    return __builtin_elementwise_##Builtin __HIPSHOT_ARGUMENTS_##Arity;        \
  }

// <cmath> promotes the operands of the others and calls the overloads here, but
// hands an integer straight to a builtin that only the host has.
#define __HIPSHOT_INTEGER_FORM_1(Name)                                         \
  template <class Integer>                                                     \
  __HIPSHOT_DEVICE __hipshot::If<__is_integral(Integer), double> Name(         \
      Integer x) {                                                             \
    return ::Name(double(x));                                                  \
  }
#define __HIPSHOT_INTEGER_FORM_2(Name)
#define __HIPSHOT_INTEGER_FORM_3(Name)
#define __HIPSHOT_INTEGER_FORM_4(Name)

#define __HIPSHOT_APPLY(Name, Arity, Form, Builtin) Form(Name, Arity, Builtin)
#define __HIPSHOT_EXPAND(...) __HIPSHOT_APPLY(__VA_ARGS__)
#define __HIPSHOT_STANDARD(Name, Arity, Source)                                \
  __HIPSHOT_EXPAND(Name, Arity, __HIPSHOT_FROM_##Source)                       \
  static __HIPSHOT_DEVICE float Name##f __HIPSHOT_PARAMETERS_##Arity(float) {  \
    return Name __HIPSHOT_ARGUMENTS_##Arity;                                   \
  }                                                                            \
  __HIPSHOT_INTEGER_FORM_##Arity(Name)

// AMD's headers lack the float overload of these, so programs define their own.
#define __HIPSHOT_EXTENSION(Name, Arity)                                       \
  __HIPSHOT_PURE float Name##f __HIPSHOT_PARAMETERS_##Arity(float)             \
      __HIPSHOT_FLOAT_SYMBOL(Name);                                            \
  __HIPSHOT_PURE double Name __HIPSHOT_PARAMETERS_##Arity(double)              \
      __HIPSHOT_DOUBLE_SYMBOL(Name);                                           \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE float Name __HIPSHOT_PARAMETERS_##Arity( \
      float) {                                                                 \
    return Name##f __HIPSHOT_ARGUMENTS_##Arity;                                \
  }                                                                            \
  __HIPSHOT_INTEGER_FORM_##Arity(Name)

#include <hipshot/device/math.def>

#define __HIPSHOT_MIXED(Type, Symbol)                                          \
  __HIPSHOT_PURE int ilogb(Type x) Symbol(ilogb);                              \
  __HIPSHOT_PURE Type ldexp(Type x, int Exponent) Symbol(ldexp);               \
  __HIPSHOT_PURE Type powi(Type x, int Exponent) Symbol(powi);
__HIPSHOT_MIXED(float, __HIPSHOT_FLOAT_SYMBOL)
__HIPSHOT_MIXED(double, __HIPSHOT_DOUBLE_SYMBOL)
#undef __HIPSHOT_MIXED

// Math primitives with a portable form, which a target may hide as in
// portable.h.
namespace __hipshot {
namespace portable {

template <class Type>
__HIPSHOT_DEVICE void sinCos(Type x, Type *Sine, Type *Cosine) {
  *Sine = sin(x);
  *Cosine = cos(x);
}

__HIPSHOT_DEVICE float roundedRsqrt(float x) { return rsqrt(double(x)); }

// These may trade accuracy for speed.
__HIPSHOT_DEVICE float fastSin(float x) { return sin(x); }
__HIPSHOT_DEVICE float fastCos(float x) { return cos(x); }
__HIPSHOT_DEVICE float fastExp2(float x) { return exp2(x); }
__HIPSHOT_DEVICE float fastLog2(float x) { return log2(x); }
__HIPSHOT_DEVICE float fastDivide(float x, float y) { return x / y; }

} // namespace portable
} // namespace __hipshot

/// The definition of an intrinsic such as __fadd_rd, for a target whose library
/// lacks it. A target's __HIPSHOT_INTRINSIC is this or a declaration.
#define __HIPSHOT_PORTABLE_INTRINSIC(Result, Name, Parameters, ...)            \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE Result __##Name Parameters {             \
    return __VA_ARGS__;                                                        \
  }
