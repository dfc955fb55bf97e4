// The template behind the vector types, and its element-wise operators.
#pragma once

#include <hipshot/traits.h>

namespace __hipshot {
template <class Element, class XType, class YType, class ZType = Element,
          class WType = Element>
using IfElements = If<__is_constructible(Element, XType) &&
                          __is_constructible(Element, YType) &&
                          __is_constructible(Element, ZType) &&
                          __is_constructible(Element, WType),
                      int>;
template <class Element, class Scalar>
using IfScalar =
    If<__is_constructible(Element, Scalar) && !__is_class(Scalar), int>;
} // namespace __hipshot

template <class Element, unsigned Count> struct HIP_vector_type;

// One argument is spread over every element. Libraries written for AMD also
// reach the elements through `data`.
#define __HIPSHOT_VECTOR_MEMBERS(Count, ...)                                   \
  using value_type = Element;                                                  \
  __extension__ union {                                                        \
    __extension__ struct {                                                     \
      Element __VA_ARGS__;                                                     \
    };                                                                         \
    Element data[Count];                                                       \
  };                                                                           \
  HIP_vector_type() = default;                                                 \
  template <class Other>                                                       \
  __HIPSHOT_HOST_DEVICE explicit HIP_vector_type(                              \
      const HIP_vector_type<Other, Count> &Source) {                           \
    for (unsigned Index = 0; Index < Count; ++Index)                           \
      data[Index] = static_cast<Element>(Source.data[Index]);                  \
  }                                                                            \
  __HIPSHOT_HOST_DEVICE Element &operator[](unsigned Index) {                  \
    return data[Index];                                                        \
  }                                                                            \
  __HIPSHOT_HOST_DEVICE const Element &operator[](unsigned Index) const {      \
    return data[Index];                                                        \
  }

// The element constructors are templates so that braces allow narrowing, as
// they do with AMD's types.
#define __HIPSHOT_VECTOR_SPREAD(...)                                           \
  __HIPSHOT_HOST_DEVICE constexpr explicit HIP_vector_type(Element All)        \
      : __VA_ARGS__ {}                                                         \
  template <class Scalar, __hipshot::IfScalar<Element, Scalar> = 0>            \
  __HIPSHOT_HOST_DEVICE constexpr explicit HIP_vector_type(Scalar All)         \
      : __VA_ARGS__ {}

template <class Element> struct HIP_vector_type<Element, 1> {
  __HIPSHOT_VECTOR_MEMBERS(1, x)
  __HIPSHOT_HOST_DEVICE constexpr HIP_vector_type(Element x) : x(x) {}
  template <class Scalar, __hipshot::IfScalar<Element, Scalar> = 0>
  __HIPSHOT_HOST_DEVICE constexpr HIP_vector_type(Scalar x) : x(x) {}
};

template <class Element>
struct alignas(2 * sizeof(Element)) HIP_vector_type<Element, 2> {
  __HIPSHOT_VECTOR_MEMBERS(2, x, y)
  __HIPSHOT_VECTOR_SPREAD(x(All), y(All))
  template <class XType, class YType,
            __hipshot::IfElements<Element, XType, YType> = 0>
  __HIPSHOT_HOST_DEVICE constexpr HIP_vector_type(XType x, YType y)
      : x(x), y(y) {}
};

template <class Element> struct HIP_vector_type<Element, 3> {
  __HIPSHOT_VECTOR_MEMBERS(3, x, y, z)
  __HIPSHOT_VECTOR_SPREAD(x(All), y(All), z(All))
  template <class XType, class YType, class ZType,
            __hipshot::IfElements<Element, XType, YType, ZType> = 0>
  __HIPSHOT_HOST_DEVICE constexpr HIP_vector_type(XType x, YType y, ZType z)
      : x(x), y(y), z(z) {}
};

template <class Element>
struct alignas(4 * sizeof(Element)) HIP_vector_type<Element, 4> {
  __HIPSHOT_VECTOR_MEMBERS(4, x, y, z, w)
  __HIPSHOT_VECTOR_SPREAD(x(All), y(All), z(All), w(All))
  template <class XType, class YType, class ZType, class WType,
            __hipshot::IfElements<Element, XType, YType, ZType, WType> = 0>
  __HIPSHOT_HOST_DEVICE constexpr HIP_vector_type(XType x, YType y, ZType z,
                                                  WType w)
      : x(x), y(y), z(z), w(w) {}
};

#undef __HIPSHOT_VECTOR_SPREAD
#undef __HIPSHOT_VECTOR_MEMBERS

// The operators are templates that deduce nothing from a scalar operand. A
// user's operator on the same types therefore matches at least as well, and
// wins for not being a template.
#define __HIPSHOT_VECTOR HIP_vector_type<Element, Count>
#define __HIPSHOT_SCALAR __hipshot::Converted<Element>

#define __HIPSHOT_VECTOR_OPERATOR(Operator, Assign)                            \
  template <class Element, unsigned Count, class Other>                        \
  __HIPSHOT_HOST_DEVICE __HIPSHOT_VECTOR operator Operator(                    \
      const __HIPSHOT_VECTOR &Lhs, const HIP_vector_type<Other, Count> &Rhs) { \
    __HIPSHOT_VECTOR Result;                                                   \
    for (unsigned Index = 0; Index < Count; ++Index)                           \
      Result[Index] = Lhs[Index] Operator static_cast<Element>(Rhs[Index]);    \
    return Result;                                                             \
  }                                                                            \
  template <class Element, unsigned Count>                                     \
  __HIPSHOT_HOST_DEVICE __HIPSHOT_VECTOR operator Operator(                    \
      const __HIPSHOT_VECTOR &Lhs, __HIPSHOT_SCALAR Rhs) {                     \
    return ::operator Operator /* not <<< */<Element, Count>(                  \
        Lhs, __HIPSHOT_VECTOR(Rhs));                                           \
  }                                                                            \
  template <class Element, unsigned Count>                                     \
  __HIPSHOT_HOST_DEVICE __HIPSHOT_VECTOR operator Operator(                    \
      __HIPSHOT_SCALAR Lhs, const __HIPSHOT_VECTOR &Rhs) {                     \
    return ::operator Operator /* not <<< */<Element, Count>(                  \
        __HIPSHOT_VECTOR(Lhs), Rhs);                                           \
  }                                                                            \
  template <class Element, unsigned Count>                                     \
  __HIPSHOT_HOST_DEVICE __HIPSHOT_VECTOR &operator Assign(                     \
      __HIPSHOT_VECTOR &Lhs, const __HIPSHOT_VECTOR &Rhs) {                    \
    return Lhs = ::operator Operator /* not <<< */<Element, Count>(Lhs, Rhs);  \
  }                                                                            \
  template <class Element, unsigned Count>                                     \
  __HIPSHOT_HOST_DEVICE __HIPSHOT_VECTOR &operator Assign(                     \
      __HIPSHOT_VECTOR &Lhs, __HIPSHOT_SCALAR Rhs) {                           \
    return Lhs = ::operator Operator /* not <<< */<Element, Count>(Lhs, Rhs);  \
  }
__HIPSHOT_VECTOR_OPERATOR(+, +=)
__HIPSHOT_VECTOR_OPERATOR(-, -=)
__HIPSHOT_VECTOR_OPERATOR(*, *=)
__HIPSHOT_VECTOR_OPERATOR(/, /=)
__HIPSHOT_VECTOR_OPERATOR(%, %=)
__HIPSHOT_VECTOR_OPERATOR(&, &=)
__HIPSHOT_VECTOR_OPERATOR(|, |=)
__HIPSHOT_VECTOR_OPERATOR(^, ^=)
__HIPSHOT_VECTOR_OPERATOR(<<, <<=)
__HIPSHOT_VECTOR_OPERATOR(>>, >>=)
#undef __HIPSHOT_VECTOR_OPERATOR

#define __HIPSHOT_VECTOR_UNARY(Operator)                                       \
  template <class Element, unsigned Count>                                     \
  __HIPSHOT_HOST_DEVICE __HIPSHOT_VECTOR operator Operator(                    \
      const __HIPSHOT_VECTOR &Operand) {                                       \
    __HIPSHOT_VECTOR Result;                                                   \
    for (unsigned Index = 0; Index < Count; ++Index)                           \
      Result[Index] = Operator Operand[Index];                                 \
    return Result;                                                             \
  }
__HIPSHOT_VECTOR_UNARY(+)
__HIPSHOT_VECTOR_UNARY(-)
__HIPSHOT_VECTOR_UNARY(~)
#undef __HIPSHOT_VECTOR_UNARY

#define __HIPSHOT_VECTOR_STEP(Operator, Assign)                                \
  template <class Element, unsigned Count>                                     \
  __HIPSHOT_HOST_DEVICE __HIPSHOT_VECTOR &operator Operator(                   \
      __HIPSHOT_VECTOR &Operand) {                                             \
    return ::operator Assign<Element, Count>(Operand, Element(1));             \
  }                                                                            \
  template <class Element, unsigned Count>                                     \
  __HIPSHOT_HOST_DEVICE __HIPSHOT_VECTOR operator Operator(                    \
      __HIPSHOT_VECTOR &Operand, int) {                                        \
    __HIPSHOT_VECTOR Before = Operand;                                         \
    ::operator Operator<Element, Count>(Operand);                              \
    return Before;                                                             \
  }
__HIPSHOT_VECTOR_STEP(++, +=)
__HIPSHOT_VECTOR_STEP(--, -=)
#undef __HIPSHOT_VECTOR_STEP

template <class Element, unsigned Count>
__HIPSHOT_HOST_DEVICE bool operator==(const __HIPSHOT_VECTOR &Lhs,
                                      const __HIPSHOT_VECTOR &Rhs) {
  bool Equal = true;
  for (unsigned Index = 0; Index < Count; ++Index)
    Equal &= Lhs[Index] == Rhs[Index];
  return Equal;
}

template <class Element, unsigned Count>
__HIPSHOT_HOST_DEVICE bool operator!=(const __HIPSHOT_VECTOR &Lhs,
                                      const __HIPSHOT_VECTOR &Rhs) {
  return !::operator== <Element, Count>(Lhs, Rhs);
}

#define __HIPSHOT_VECTOR_EQUALITY(Operator)                                    \
  template <class Element, unsigned Count>                                     \
  __HIPSHOT_HOST_DEVICE bool operator Operator(const __HIPSHOT_VECTOR &Lhs,    \
                                               __HIPSHOT_SCALAR Rhs) {         \
    return ::operator Operator<Element, Count>(Lhs, __HIPSHOT_VECTOR(Rhs));    \
  }                                                                            \
  template <class Element, unsigned Count>                                     \
  __HIPSHOT_HOST_DEVICE bool operator Operator(__HIPSHOT_SCALAR Lhs,           \
                                               const __HIPSHOT_VECTOR &Rhs) {  \
    return ::operator Operator<Element, Count>(__HIPSHOT_VECTOR(Lhs), Rhs);    \
  }
__HIPSHOT_VECTOR_EQUALITY(==)
__HIPSHOT_VECTOR_EQUALITY(!=)
#undef __HIPSHOT_VECTOR_EQUALITY

#undef __HIPSHOT_SCALAR
#undef __HIPSHOT_VECTOR
