// The functions on a 16-bit floating-point type and its pair. See types.inc.
// __NAMED(__float2, _rn) is __float2half_rn or __float2bfloat16_rn.

// clang-format off
#define __HIPSHOT_BOTH(Result, Name, Parameters, ...)                          \
  __HIPSHOT_YIELDING __HIPSHOT_HOST_DEVICE Result Name Parameters {            \
    return __VA_ARGS__;                                                        \
  }

// Conversions and rearrangements.
__HIPSHOT_BOTH(__ONE, __NAMED(__float2, ), (float x), x)
__HIPSHOT_BOTH(__ONE, __NAMED(__double2, ), (double x), x)
__HIPSHOT_BOTH(float, __NAMED(__, 2float), (__ONE x), x)
__HIPSHOT_BOTH(__TWO, __NAMED(__float2, 2_rn), (float x), {x, x})
__HIPSHOT_BOTH(__TWO, __NAMED(__floats2, 2_rn), (float x, float y), {x, y})
__HIPSHOT_BOTH(__TWO, __NAMED(__float22, 2_rn), (float2 x), {x.x, x.y})
__HIPSHOT_BOTH(float2, __NAMED(__, 22float2), (__TWO x), {float(x.x), float(x.y)})
__HIPSHOT_BOTH(float, __low2float, (__TWO x), x.x)
__HIPSHOT_BOTH(float, __high2float, (__TWO x), x.y)
__HIPSHOT_BOTH(__ONE, __NAMED(__low2, ), (__TWO x), x.x)
__HIPSHOT_BOTH(__ONE, __NAMED(__high2, ), (__TWO x), x.y)
__HIPSHOT_BOTH(__TWO, __NAMED(__low2, 2), (__TWO x), {x.x, x.x})
__HIPSHOT_BOTH(__TWO, __NAMED(__high2, 2), (__TWO x), {x.y, x.y})
__HIPSHOT_BOTH(__TWO, __NAMED(__lows2, 2), (__TWO x, __TWO y), {x.x, y.x})
__HIPSHOT_BOTH(__TWO, __NAMED(__highs2, 2), (__TWO x, __TWO y), {x.y, y.y})
__HIPSHOT_BOTH(__TWO, __NAMED(__halves2, 2), (__ONE x, __ONE y), {x, y})
__HIPSHOT_BOTH(__TWO, __NAMED(make_, 2), (__ONE x, __ONE y), {x, y})
__HIPSHOT_BOTH(__TWO, __lowhigh2highlow, (__TWO x), {x.y, x.x})
__HIPSHOT_BOTH(short, __NAMED(__, _as_short), (__ONE x), x.__x)
__HIPSHOT_BOTH(unsigned short, __NAMED(__, _as_ushort), (__ONE x), x.__x)
__HIPSHOT_BOTH(__ONE, __NAMED(__short_as_, ), (short x), __hipshot::bitCast<__ONE>(x))
__HIPSHOT_BOTH(__ONE, __NAMED(__ushort_as_, ), (unsigned short x), __hipshot::bitCast<__ONE>(x))

#define __HIPSHOT_FROM_NUMBER(Suffix, Mode, Name, Type)                        \
  __HIPSHOT_BOTH(__ONE, __NAMED(__##Name##2, Suffix), (Type x),                    \
                 __ONE_RAW{__hipshot::narrow<__FORMAT, Mode>(x)})
__HIPSHOT_EACH_ROUNDING(__HIPSHOT_FROM_NUMBER, float, float)

// Arithmetic. The _sat forms clamp to [0, 1], and the _rn forms never fuse.
#define __HIPSHOT_SATURATED(Name, Arity)                                       \
  __HIPSHOT_BOTH(__ONE, __h##Name##_sat, __HIPSHOT_PARAMETERS_##Arity(__ONE),  \
                 __hipshot::saturate(__h##Name __HIPSHOT_ARGUMENTS_##Arity))   \
  __HIPSHOT_YIELDING __HIPSHOT_HOST_DEVICE __TWO                               \
      __h##Name##2_sat __HIPSHOT_PARAMETERS_##Arity(__TWO) {                   \
    __TWO Pair = __h##Name##2 __HIPSHOT_ARGUMENTS_##Arity;                     \
    return {__hipshot::saturate(Pair.x), __hipshot::saturate(Pair.y)};         \
  }
#define __HIPSHOT_BINARY(Type, Name, Operator)                                 \
  __HIPSHOT_BOTH(Type, Name, (Type x, Type y),                                 \
                 Type::__from(x.__value() Operator y.__value()))               \
  __HIPSHOT_YIELDING __HIPSHOT_HOST_DEVICE Type Name##_rn(Type x, Type y) {    \
    __HIPSHOT_AS_WRITTEN                                                       \
    return Type::__from(x.__value() Operator y.__value());                     \
  }
#define __HIPSHOT_ARITHMETIC(Name, Operator)                                   \
  __HIPSHOT_BINARY(__ONE, __h##Name, Operator)                                 \
  __HIPSHOT_BINARY(__TWO, __h##Name##2, Operator)                              \
  __HIPSHOT_SATURATED(Name, 2)
__HIPSHOT_ARITHMETIC(add, +)
__HIPSHOT_ARITHMETIC(sub, -)
__HIPSHOT_ARITHMETIC(mul, *)
__HIPSHOT_BINARY(__ONE, __hdiv, /)
__HIPSHOT_BINARY(__TWO, __h2div, /)

#define __HIPSHOT_OTHER_ARITHMETIC(Type, Count, Bits, Magnitude)               \
  __HIPSHOT_BOTH(Type, __hfma##Count, (Type x, Type y, Type z),                \
                 __hipshot::bitCast<Type>(__FORMAT::multiplyAdd(       \
                     x.__value(), y.__value(), z.__value())))                  \
  __HIPSHOT_BOTH(Type, __hneg##Count, (Type x), Type::__from(-x.__value()))    \
  __HIPSHOT_BOTH(Type, __habs##Count, (Type x),                                \
                 __hipshot::bitCast<Type, Bits>(__hipshot::bitCast<Bits>(x) & Magnitude))
__HIPSHOT_OTHER_ARITHMETIC(__ONE, , unsigned short, 0x7FFF)
__HIPSHOT_OTHER_ARITHMETIC(__TWO, 2, unsigned, 0x7FFF7FFF)
__HIPSHOT_SATURATED(fma, 3)

// Comparisons: __heq, then __heq2 for each half, and __hbeq2 for both. Those
// ending in u also hold if either operand is a NaN.
#define __HIPSHOT_PREDICATE(Name, ...)                                         \
  __HIPSHOT_BOTH(bool, __h##Name, (__ONE x, __ONE y), __VA_ARGS__)             \
  __HIPSHOT_BOTH(__TWO, __h##Name##2, (__TWO x, __TWO y),                      \
                 {__h##Name(x.x, y.x), __h##Name(x.y, y.y)})                   \
  __HIPSHOT_BOTH(bool, __hb##Name##2, (__TWO x, __TWO y),                      \
                 __h##Name(x.x, y.x) && __h##Name(x.y, y.y))
#define __HIPSHOT_COMPARISON(Name, Opposite, ...)                              \
  __HIPSHOT_PREDICATE(Name, __VA_ARGS__)                                       \
  __HIPSHOT_PREDICATE(Opposite##u, !__h##Name(x, y))
__HIPSHOT_COMPARISON(eq, ne, x.__value() == y.__value())
__HIPSHOT_COMPARISON(lt, ge, x.__value() < y.__value())
__HIPSHOT_COMPARISON(gt, le, x.__value() > y.__value())
__HIPSHOT_COMPARISON(le, gt, x.__value() <= y.__value())
__HIPSHOT_COMPARISON(ge, lt, x.__value() >= y.__value())
__HIPSHOT_COMPARISON(ne, eq, __hlt(x, y) || __hgt(x, y))
__HIPSHOT_BOTH(bool, __hisnan, (__ONE x), __hneu(x, x))
__HIPSHOT_BOTH(__TWO, __hisnan2, (__TWO x), __hneu2(x, x))
__HIPSHOT_BOTH(int, __hisinf, (__ONE x), __builtin_isinf(float(x)) ? (float(x) < 0 ? -1 : 1) : 0)
__HIPSHOT_BOTH(__TWO, __hisinf2, (__TWO x), {__hisinf(x.x) != 0, __hisinf(x.y) != 0})

#define __HIPSHOT_EXTREME(Name, Prefer)                                        \
  __HIPSHOT_BOTH(__ONE, __h##Name, (__ONE x, __ONE y),                         \
                 Prefer(y, x) || __hisnan(x) ? y : x)                          \
  __HIPSHOT_BOTH(__ONE, __h##Name##_nan, (__ONE x, __ONE y),                   \
                 Prefer(y, x) || __hisnan(y) ? y : x)                          \
  __HIPSHOT_BOTH(__TWO, __h##Name##2, (__TWO x, __TWO y),                      \
                 {__h##Name(x.x, y.x), __h##Name(x.y, y.y)})
__HIPSHOT_EXTREME(min, __hlt)
__HIPSHOT_EXTREME(max, __hgt)

#if defined(__HIP__)

#define __HIPSHOT_DEVICE_ONLY(Result, Name, Parameters, ...)                   \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE Result Name Parameters {                 \
    return __VA_ARGS__;                                                        \
  }

#define __HIPSHOT_TO_INTEGER(Suffix, Mode, Name, Type)                         \
  __HIPSHOT_DEVICE_ONLY(Type, __NAMED(__, 2##Name##Suffix), (__ONE x),             \
                        __hipshot::directed::toInteger<Mode, Type>(float(x)))
#define __HIPSHOT_INTEGER(Name, Type)                                          \
  __HIPSHOT_EACH_ROUNDING(__HIPSHOT_TO_INTEGER, Name, Type)                    \
  __HIPSHOT_EACH_ROUNDING(__HIPSHOT_FROM_NUMBER, Name, Type)
__HIPSHOT_INTEGER(short, short)
__HIPSHOT_INTEGER(ushort, unsigned short)
__HIPSHOT_INTEGER(int, int)
__HIPSHOT_INTEGER(uint, unsigned)
__HIPSHOT_INTEGER(ll, long long)
__HIPSHOT_INTEGER(ull, unsigned long long)

// hsqrt, and h2sqrt for each half.
#define __HIPSHOT_MATH(Name, Function)                                         \
  __HIPSHOT_DEVICE_ONLY(__ONE, h##Name, (__ONE x), Function(float(x)))         \
  __HIPSHOT_DEVICE_ONLY(__TWO, h2##Name, (__TWO x), {h##Name(x.x), h##Name(x.y)})
__HIPSHOT_MATH(ceil, ceilf)
__HIPSHOT_MATH(cos, cosf)
__HIPSHOT_MATH(exp, __expf)
__HIPSHOT_MATH(exp10, __exp10f)
__HIPSHOT_MATH(exp2, __exp2f)
__HIPSHOT_MATH(floor, floorf)
__HIPSHOT_MATH(log, logf)
__HIPSHOT_MATH(log10, log10f)
__HIPSHOT_MATH(log2, log2f)
__HIPSHOT_MATH(rcp, 1 / )
__HIPSHOT_MATH(rint, rintf)
__HIPSHOT_MATH(rsqrt, rsqrtf)
__HIPSHOT_MATH(sin, sinf)
__HIPSHOT_MATH(sqrt, sqrtf)
__HIPSHOT_MATH(tanh, tanhf)
__HIPSHOT_MATH(trunc, truncf)

// Each half of a pair is updated atomically, but not the two together.
#define __HIPSHOT_ATOMIC_ADD(Name)                                             \
  __HIPSHOT_DEVICE_ONLY(__ONE, Name, (__ONE *Address, __ONE x),                \
      __ONE_RAW{__FORMAT::fetchAdd(&Address->__x, x.__value())}) \
  __HIPSHOT_DEVICE_ONLY(__TWO, Name, (__TWO *Address, __TWO x),                \
      __hipshot::bitCast<__TWO>(                                               \
          __hipshot::fetchAddPair<__FORMAT>(Address, x.__value())))
__HIPSHOT_ATOMIC_ADD(atomicAdd)
__HIPSHOT_ATOMIC_ADD(unsafeAtomicAdd)

#undef __HIPSHOT_ATOMIC_ADD
#undef __HIPSHOT_MATH
#undef __HIPSHOT_INTEGER
#undef __HIPSHOT_TO_INTEGER
#undef __HIPSHOT_DEVICE_ONLY
#endif
// clang-format on

#undef __HIPSHOT_EXTREME
#undef __HIPSHOT_COMPARISON
#undef __HIPSHOT_PREDICATE
#undef __HIPSHOT_OTHER_ARITHMETIC
#undef __HIPSHOT_ARITHMETIC
#undef __HIPSHOT_BINARY
#undef __HIPSHOT_SATURATED
#undef __HIPSHOT_FROM_NUMBER
#undef __HIPSHOT_BOTH

#undef __HIPSHOT_OPERATORS
#undef __NAMED
#undef __FORMAT
#undef __TWO_RAW
#undef __ONE_RAW
#undef __TWO
#undef __ONE
