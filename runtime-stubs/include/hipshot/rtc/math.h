// The overloads that <cmath> adds to the device's math when there is a host
// side. All are templates, so a source may still include that header.
#pragma once

#include <hipshot/device/math.h>

namespace __hipshot {
/// Type, for operands that are numbers and have no overload of their own.
template <class Type, class First, class Second, class Third = Second>
using IfMixed = If<__is_arithmetic(First) && __is_arithmetic(Second) &&
                       __is_arithmetic(Third) &&
                       !(__is_floating_point(First) &&
                         __is_same(First, Second) && __is_same(First, Third)),
                   Type>;
/// An integer counts as a double.
template <class Type>
using Floating = Select<__is_same(Type, float), float, double>;
} // namespace __hipshot

#define __HIPSHOT_PROMOTED_1(Name)
#define __HIPSHOT_PROMOTED_2(Name)                                             \
  template <class XType, class YType>                                          \
  __HIPSHOT_DEVICE __hipshot::IfMixed<double, XType, YType> Name(XType x,      \
                                                                 YType y) {    \
    return ::Name(double(x), double(y));                                       \
  }
#define __HIPSHOT_PROMOTED_3(Name)                                             \
  template <class XType, class YType, class ZType>                             \
  __HIPSHOT_DEVICE __hipshot::IfMixed<double, XType, YType, ZType> Name(       \
      XType x, YType y, ZType z) {                                             \
    return ::Name(double(x), double(y), double(z));                            \
  }
#define __HIPSHOT_STANDARD(Name, Arity, ...) __HIPSHOT_PROMOTED_##Arity(Name)
#include <hipshot/device/math.def>
#undef __HIPSHOT_PROMOTED_3
#undef __HIPSHOT_PROMOTED_2
#undef __HIPSHOT_PROMOTED_1

#define __HIPSHOT_CLASSIFIER(Name)                                             \
  template <class Type>                                                        \
  __HIPSHOT_DEVICE __hipshot::If<__is_arithmetic(Type), bool> Name(Type x) {   \
    return __builtin_##Name(__hipshot::Floating<Type>(x));                     \
  }
__HIPSHOT_CLASSIFIER(isfinite)
__HIPSHOT_CLASSIFIER(isinf)
__HIPSHOT_CLASSIFIER(isnan)
__HIPSHOT_CLASSIFIER(isnormal)
__HIPSHOT_CLASSIFIER(signbit)
#undef __HIPSHOT_CLASSIFIER

template <class Type>
__HIPSHOT_DEVICE __hipshot::If<__is_floating_point(Type), Type> abs(Type x) {
  return __builtin_elementwise_abs(x);
}
