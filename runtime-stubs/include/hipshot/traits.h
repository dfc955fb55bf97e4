// The little of <type_traits> that the library needs, which must be available
// before any standard header is.
#pragma once

#include <hipshot/keywords.h>

namespace __hipshot {

template <bool Condition, class Type> struct EnableIf {};
template <class Type> struct EnableIf<true, Type> {
  using type = Type;
};

/// Type, in a signature that exists only if Condition holds.
template <bool Condition, class Type>
using If = typename EnableIf<Condition, Type>::type;

/// Type, as a parameter that converts its argument and is not deduced from it.
template <class Type> using Converted = If<true, Type>;

template <bool Condition, class Then, class Else> struct Conditional {
  using type = Then;
};
template <class Then, class Else> struct Conditional<false, Then, Else> {
  using type = Else;
};
template <bool Condition, class Then, class Else>
using Select = typename Conditional<Condition, Then, Else>::type;

template <class To, class From>
__HIPSHOT_HOST_DEVICE constexpr To bitCast(const From &Value) {
  return __builtin_bit_cast(To, Value);
}

} // namespace __hipshot

/// Makes a function a template, so that it gives way to a user's function of
/// the same signature, and its callees are instantiated only if it is used.
#define __HIPSHOT_YIELDING template <int = 0>

/// An asm label for Symbol, once that is macro-expanded.
#define __HIPSHOT_LABEL(Symbol) __HIPSHOT_QUOTED_LABEL(Symbol)
#define __HIPSHOT_QUOTED_LABEL(Symbol) __asm__(#Symbol)

// For tables of functions that differ in their number of operands.
#define __HIPSHOT_PARAMETERS_1(Type) (Type x)
#define __HIPSHOT_PARAMETERS_2(Type) (Type x, Type y)
#define __HIPSHOT_PARAMETERS_3(Type) (Type x, Type y, Type z)
#define __HIPSHOT_PARAMETERS_4(Type) (Type x, Type y, Type z, Type w)
#define __HIPSHOT_ARGUMENTS_1 (x)
#define __HIPSHOT_ARGUMENTS_2 (x, y)
#define __HIPSHOT_ARGUMENTS_3 (x, y, z)
#define __HIPSHOT_ARGUMENTS_4 (x, y, z, w)
