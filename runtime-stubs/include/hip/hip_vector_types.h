// float4, uint2 and the rest, with AMD's layout. C sees plain structs.
#pragma once

#include <hipshot/macros/hide.h>

#include <hipshot/keywords.h>

// clang-format off
#define __HIPSHOT_VECTOR_ELEMENTS(Define)                                      \
  Define(char, char)                Define(uchar, unsigned char)               \
  Define(short, short)              Define(ushort, unsigned short)             \
  Define(int, int)                  Define(uint, unsigned)                     \
  Define(long, long)                Define(ulong, unsigned long)               \
  Define(longlong, long long)       Define(ulonglong, unsigned long long)      \
  Define(float, float)              Define(double, double)
// clang-format on

#if defined(__cplusplus)

#include <hipshot/vector.h>

#define __HIPSHOT_VECTOR_TYPE(Name, Element, Count, ...)                       \
  using Name##Count = HIP_vector_type<Element, Count>;
// As templates, these leave the types that a program does not use
// uninstantiated.
#define __HIPSHOT_VECTOR_MAKER(Name, Parameters, ...)                          \
  template <class Vector = Name>                                               \
  __HIPSHOT_HOST_DEVICE constexpr Vector make_##Name Parameters {              \
    return Vector(__VA_ARGS__);                                                \
  }

#else

#define __HIPSHOT_VECTOR_TYPE(Name, Element, Count, ...)                       \
  typedef struct __align__(sizeof(Element) * (Count == 3 ? 1 : Count)) {       \
    Element __VA_ARGS__;                                                       \
  } Name##Count;
#define __HIPSHOT_VECTOR_MAKER(Name, Parameters, ...)                          \
  static inline Name make_##Name Parameters {                                  \
    Name Vector = {__VA_ARGS__};                                               \
    return Vector;                                                             \
  }

#endif

#define __HIPSHOT_VECTORS(Name, Element)                                       \
  __HIPSHOT_VECTOR_TYPE(Name, Element, 1, x)                                   \
  __HIPSHOT_VECTOR_TYPE(Name, Element, 2, x, y)                                \
  __HIPSHOT_VECTOR_TYPE(Name, Element, 3, x, y, z)                             \
  __HIPSHOT_VECTOR_TYPE(Name, Element, 4, x, y, z, w)                          \
  __HIPSHOT_VECTOR_MAKER(Name##1, (Element x), x)                              \
  __HIPSHOT_VECTOR_MAKER(Name##2, (Element x, Element y), x, y)                \
  __HIPSHOT_VECTOR_MAKER(Name##3, (Element x, Element y, Element z), x, y, z)  \
  __HIPSHOT_VECTOR_MAKER(                                                      \
      Name##4, (Element x, Element y, Element z, Element w), x, y, z, w)
__HIPSHOT_VECTOR_ELEMENTS(__HIPSHOT_VECTORS)

#undef __HIPSHOT_VECTORS
#undef __HIPSHOT_VECTOR_MAKER
#undef __HIPSHOT_VECTOR_TYPE
#undef __HIPSHOT_VECTOR_ELEMENTS

#include <hipshot/macros/restore.h>
