// What a source compiled by hiprtc sees before its first line, as under ROCm.
// None of it needs the system's headers. The plugin supplies uint32_t and its
// kin, unless the source declares its own.
#pragma once

#if __HIPRTC_PTRDIFF_T_IS_LONG_LONG__
#define _PTRDIFF_T
typedef long long ptrdiff_t;
#endif

// Before the header, which the program may have replaced with an empty one.
typedef __SIZE_TYPE__ size_t;
#include <stddef.h>

#include <hipshot/prelude.h>

#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_math_constants.h>
#include <hip/hip_runtime.h>
#include <hip/library_types.h>
#include <hipshot/rtc/math.h>

#if defined(NDEBUG)
#define assert(...) ((void)0)
#else
#define assert(...)                                                            \
  (static_cast<bool>(__VA_ARGS__)                                              \
       ? (void)0                                                               \
       : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif

// Sources written for AMD's hiprtc use these in place of <type_traits>.
namespace __hip_internal {
template <class Type, Type Value> struct integral_constant {
  static constexpr Type value = Value;
};
using true_type = integral_constant<bool, true>;
using false_type = integral_constant<bool, false>;
template <bool Condition, class Type = void>
using enable_if = __hipshot::EnableIf<Condition, Type>;
template <bool Condition, class Then, class Else>
using conditional = __hipshot::Conditional<Condition, Then, Else>;
template <class First, class Second>
struct is_same : integral_constant<bool, __is_same(First, Second)> {};
#define __HIPSHOT_TRAIT(Name)                                                  \
  template <class Type>                                                        \
  struct Name : integral_constant<bool, __##Name(Type)> {};
__HIPSHOT_TRAIT(is_arithmetic)
__HIPSHOT_TRAIT(is_floating_point)
__HIPSHOT_TRAIT(is_integral)
__HIPSHOT_TRAIT(is_signed)
#undef __HIPSHOT_TRAIT
} // namespace __hip_internal
