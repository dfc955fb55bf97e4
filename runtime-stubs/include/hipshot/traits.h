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

template <class To, class From>
__HIPSHOT_HOST_DEVICE constexpr To bitCast(const From &Value) {
  return __builtin_bit_cast(To, Value);
}

} // namespace __hipshot

/// Makes a function a template, so that it gives way to a user's function of
/// the same signature, and its callees are instantiated only if it is used.
#define __HIPSHOT_YIELDING template <int = 0>
