// Clang compiles __builtin_sinf, __builtin_memcmp and their like to calls of a
// C library, which no device has. The standard library uses them too: to
// compare two std::arrays, say. Each is renamed here to a definition.
#pragma once

#include <hipshot/device/math.h>

// Unlike an asm label, the pragma is accepted after a first use.
#define __HIPSHOT_BUILTIN(Result, Name)                                        \
  __HIPSHOT_PRAGMA(redefine_extname __builtin_##Name __hipshot_builtin_##Name) \
  extern "C" __HIPSHOT_DEVICE Result __hipshot_builtin_##Name

__HIPSHOT_BUILTIN(void, abort)() { __hipshot::target::trap(); }

__HIPSHOT_BUILTIN(__SIZE_TYPE__, strlen)(const char *From) {
  __SIZE_TYPE__ Length = 0;
  while (From[Length])
    ++Length;
  return Length;
}

__HIPSHOT_BUILTIN(int, strcmp)(const char *Lhs, const char *Rhs) {
  while (*Lhs && *Lhs == *Rhs)
    ++Lhs, ++Rhs;
  return (unsigned char)*Lhs - (unsigned char)*Rhs;
}

__HIPSHOT_BUILTIN(int, memcmp)
(const void *Lhs, const void *Rhs, __SIZE_TYPE__ Size) {
  auto *x = (const unsigned char *)Lhs, *y = (const unsigned char *)Rhs;
  for (__SIZE_TYPE__ Index = 0; Index < Size; ++Index)
    if (x[Index] != y[Index])
      return x[Index] - y[Index];
  return 0;
}

__HIPSHOT_BUILTIN(void *, memchr)
(const void *From, int Byte, __SIZE_TYPE__ Size) {
  for (auto *Next = (unsigned char *)From; Size != 0; --Size, ++Next)
    if (*Next == (unsigned char)Byte)
      return Next;
  return nullptr;
}

#define __HIPSHOT_FORWARD(Result, Name, Parameters, Arguments)                 \
  __HIPSHOT_BUILTIN(Result, Name) Parameters { return Name Arguments; }

// clang-format off
#define __HIPSHOT_FORWARD_MIXED(Type, Suffix)                                  \
  __HIPSHOT_FORWARD(int, ilogb##Suffix, (Type x), (x))                         \
  __HIPSHOT_FORWARD(Type, scalbln##Suffix, (Type x, long y), (x, y))           \
  __HIPSHOT_FORWARD(Type, remquo##Suffix, (Type x, Type y, int *z), (x, y, z))
__HIPSHOT_FORWARD_MIXED(float, f)
__HIPSHOT_FORWARD_MIXED(double, )
#undef __HIPSHOT_FORWARD_MIXED

// The SPIR-V passes lower the rest themselves.
#if !defined(__SPIRV__)
#define __HIPSHOT_FORWARD_MIXED(Type, Suffix)                                  \
  __HIPSHOT_FORWARD(Type, exp10##Suffix, (Type x), (x))                        \
  __HIPSHOT_FORWARD(long, lrint##Suffix, (Type x), (x))                        \
  __HIPSHOT_FORWARD(long, lround##Suffix, (Type x), (x))                       \
  __HIPSHOT_FORWARD(long long, llrint##Suffix, (Type x), (x))                  \
  __HIPSHOT_FORWARD(long long, llround##Suffix, (Type x), (x))                 \
  __HIPSHOT_FORWARD(Type, powi##Suffix, (Type x, int y), (x, y))               \
  __HIPSHOT_FORWARD(Type, scalbn##Suffix, (Type x, int y), (x, y))             \
  __HIPSHOT_FORWARD(Type, modf##Suffix, (Type x, Type *y), (x, y))             \
  __HIPSHOT_FORWARD(void, sincos##Suffix, (Type x, Type *y, Type *z), (x, y, z))
// clang-format on
__HIPSHOT_FORWARD_MIXED(float, f)
__HIPSHOT_FORWARD_MIXED(double, )
#undef __HIPSHOT_FORWARD_MIXED

#define __HIPSHOT_FORWARD_BUILTIN(Builtin) __HIPSHOT_FORWARD_NOTHING
#define __HIPSHOT_FORWARD_NOTHING(Name, Arity)
#define __HIPSHOT_FORWARD_LIBRARY(Name, Arity)                                 \
  __HIPSHOT_FORWARD(float, Name##f, __HIPSHOT_PARAMETERS_##Arity(float),       \
                    __HIPSHOT_ARGUMENTS_##Arity)                               \
  __HIPSHOT_FORWARD(double, Name, __HIPSHOT_PARAMETERS_##Arity(double),        \
                    __HIPSHOT_ARGUMENTS_##Arity)
#define __HIPSHOT_STANDARD(Name, Arity, Source)                                \
  __HIPSHOT_FORWARD_##Source(Name, Arity)
#include <hipshot/device/math.def>
#endif
