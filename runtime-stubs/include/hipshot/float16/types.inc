// A 16-bit floating-point type and its pair. The including header defines:
//
//   __ONE, __TWO            the two types
//   __ONE_RAW, __TWO_RAW    their bits, as plain structs
//   __FORMAT                their arithmetic, from format.h
//   __NAMED(Before, After)  a function's name, with the format's in it
//   __HIPSHOT_OPERATORS     1, unless the user brings their own
//
// It may also define __ONE_NATIVE and __TWO_NATIVE, the compiler's own types,
// as which a member `data` then shows the value.

#if defined(__ONE_NATIVE)
struct __ONE_RAW {
  union {
    unsigned short x;
    __ONE_NATIVE data;
  };
};
#define __HIPSHOT_PAIR_OF(Type)                                                \
  __extension__ union {                                                        \
    __extension__ struct {                                                     \
      Type x, y;                                                               \
    };                                                                         \
    __TWO_NATIVE data;                                                         \
  }
#define __HIPSHOT_RAW_PAIR(...) {{{__VA_ARGS__}}}
#else
struct __ONE_RAW {
  unsigned short x;
};
#define __HIPSHOT_PAIR_OF(Type) Type x, y
#define __HIPSHOT_RAW_PAIR(...) {__VA_ARGS__}
#endif

struct alignas(4) __TWO_RAW {
  __HIPSHOT_PAIR_OF(unsigned short);
};

// The operators of either type, given its __value() and __from().
#define __HIPSHOT_ARITHMETIC(Type, Operator, Assign)                           \
  friend __HIPSHOT_HOST_DEVICE Type operator Operator(const Type &x,           \
                                                      const Type &y) {         \
    return __from(x.__value() Operator y.__value());                           \
  }                                                                            \
  friend __HIPSHOT_HOST_DEVICE Type &operator Assign(Type &x, const Type &y) { \
    return x = x Operator y;                                                   \
  }
#define __HIPSHOT_STEP(Type, Operator, Assign, Unit)                           \
  friend __HIPSHOT_HOST_DEVICE Type &operator Operator(Type &x) {              \
    return x Assign Unit;                                                      \
  }                                                                            \
  friend __HIPSHOT_HOST_DEVICE Type operator Operator(Type &x, int) {          \
    Type Before = x;                                                           \
    Operator x;                                                                \
    return Before;                                                             \
  }
#define __HIPSHOT_ALL_OPERATORS(Type, Unit)                                    \
  __HIPSHOT_ARITHMETIC(Type, +, +=)                                            \
  __HIPSHOT_ARITHMETIC(Type, -, -=)                                            \
  __HIPSHOT_ARITHMETIC(Type, *, *=)                                            \
  __HIPSHOT_ARITHMETIC(Type, /, /=)                                            \
  __HIPSHOT_STEP(Type, ++, +=, Unit)                                           \
  __HIPSHOT_STEP(Type, --, -=, Unit)                                           \
  friend __HIPSHOT_HOST_DEVICE Type operator+(const Type &x) { return x; }     \
  friend __HIPSHOT_HOST_DEVICE Type operator-(const Type &x) {                 \
    return __from(-x.__value());                                               \
  }                                                                            \
  __HIPSHOT_COMPARISON(==)                                                     \
  __HIPSHOT_COMPARISON(<)                                                      \
  __HIPSHOT_COMPARISON(>)                                                      \
  __HIPSHOT_COMPARISON(<=)                                                     \
  __HIPSHOT_COMPARISON(>=)                                                     \
  friend __HIPSHOT_HOST_DEVICE bool operator!=(const Type &x, const Type &y) { \
    return !(x == y);                                                          \
  }

struct __ONE {
  unsigned short __x;

  __ONE() = default;
  __HIPSHOT_HOST_DEVICE constexpr __ONE(const __ONE_RAW &Raw) : __x(Raw.x) {}
  __HIPSHOT_HOST_DEVICE __ONE(float x) : __x(__FORMAT::store(x)) {}
  template <class Number, __hipshot::IfNumber<Number> = 0>
  __HIPSHOT_HOST_DEVICE __ONE(Number x) : __x(__FORMAT::store(x)) {}
  template <class Float8, typename Float8::__narrower_than_half = 0>
  __HIPSHOT_HOST_DEVICE __ONE(Float8 x) : __x(__FORMAT::store(float(x))) {}

  // As templates, these leave the type trivially copyable.
  __HIPSHOT_YIELDING __HIPSHOT_HOST_DEVICE __ONE(const volatile __ONE &Other)
      : __x(Other.__x) {}
  __HIPSHOT_YIELDING __HIPSHOT_HOST_DEVICE void
  operator=(const __ONE &Other) volatile {
    __x = Other.__x;
  }

  __HIPSHOT_HOST_DEVICE constexpr operator __ONE_RAW() const { return {__x}; }
  __HIPSHOT_HOST_DEVICE operator float() const { return __value(); }
  __HIPSHOT_HOST_DEVICE operator float() const volatile {
    return __FORMAT::load(__x);
  }

  __HIPSHOT_HOST_DEVICE __FORMAT::One __value() const {
    return __FORMAT::load(__x);
  }
  static __HIPSHOT_HOST_DEVICE __ONE __from(__FORMAT::One x) {
    return __ONE_RAW{__FORMAT::store(x)};
  }

#define __HIPSHOT_COMPARISON(Operator)                                         \
  friend __HIPSHOT_HOST_DEVICE bool operator Operator(const __ONE &x,          \
                                                      const __ONE &y) {        \
    return x.__value() Operator y.__value();                                   \
  }
#if __HIPSHOT_OPERATORS
  __HIPSHOT_ALL_OPERATORS(__ONE, __ONE(1))
#endif
#undef __HIPSHOT_COMPARISON
};

struct alignas(4) __TWO {
  __HIPSHOT_PAIR_OF(__ONE);

  __TWO() = default;
  __HIPSHOT_HOST_DEVICE constexpr explicit __TWO(const __ONE &Both)
      : x(Both), y(Both) {}
  __HIPSHOT_HOST_DEVICE constexpr __TWO(const __ONE &x, const __ONE &y)
      : x(x), y(y) {}
  __HIPSHOT_HOST_DEVICE constexpr __TWO(const __TWO_RAW &Raw)
      : x(__ONE_RAW{Raw.x}), y(__ONE_RAW{Raw.y}) {}

  __HIPSHOT_HOST_DEVICE constexpr operator __TWO_RAW() const {
    return __HIPSHOT_RAW_PAIR(x.__x, y.__x);
  }

#if defined(__TWO_NATIVE)
  // Templates, or a scalar would convert to a pair through the vector.
  template <class Native,
            __hipshot::If<__is_same(Native, __TWO_NATIVE), int> = 0>
  __HIPSHOT_HOST_DEVICE __TWO(Native Both) : data(Both) {}
  template <class Native,
            __hipshot::If<__is_same(Native, __TWO_NATIVE), int> = 0>
  __HIPSHOT_HOST_DEVICE operator Native() const {
    return data;
  }
#endif

  __HIPSHOT_HOST_DEVICE __FORMAT::Two __value() const {
    return __FORMAT::loadTwo(__hipshot::bitCast<unsigned>(*this));
  }
  static __HIPSHOT_HOST_DEVICE __TWO __from(__FORMAT::Two x) {
    return __hipshot::bitCast<__TWO>(__FORMAT::storeTwo(x));
  }

#define __HIPSHOT_COMPARISON(Operator)                                         \
  friend __HIPSHOT_HOST_DEVICE bool operator Operator(const __TWO &x,          \
                                                      const __TWO &y) {        \
    return x.x.__value() Operator y.x.__value() && x.y.__value()               \
                                                       Operator y.y.__value(); \
  }
#if __HIPSHOT_OPERATORS
  __HIPSHOT_ALL_OPERATORS(__TWO, __TWO(1, 1))
#endif
#undef __HIPSHOT_COMPARISON
};

#undef __HIPSHOT_ALL_OPERATORS
#undef __HIPSHOT_STEP
#undef __HIPSHOT_ARITHMETIC
#undef __HIPSHOT_RAW_PAIR
#undef __HIPSHOT_PAIR_OF
#undef __TWO_NATIVE
#undef __ONE_NATIVE
