// Every math function, in both precisions, is close to the host's result in
// long double. The bounds are the loosest that any target documents.
// LEVELS: 3
#include "on-device.h"

#include <limits>

using Wide = long double;
constexpr Wide Pi = 3.141592653589793238462643383279502884L;

/// Solves Rising(Root) = Value by bisection.
template <class Function> static Wide invert(Function Rising, Wide Value) {
  Wide Low = -40, High = 40;
  for (int Step = 0; Step < 100; ++Step) {
    Wide Middle = (Low + High) / 2;
    (Rising(Middle) < Value ? Low : High) = Middle;
  }
  return Low;
}

static Wide normalCdf(Wide x) { return erfcl(-x / sqrtl(2)) / 2; }
static Wide negatedErfc(Wide x) { return -erfcl(x); }

template <class Type> __host__ __device__ Type fractionAndWhole(Type x) {
  Type Whole, Fraction = modf(x, &Whole);
  return 1024 * Fraction - Whole;
}

template <class Type> __host__ __device__ Type mantissaAndExponent(Type x) {
  int Exponent;
  Type Mantissa = frexp(x, &Exponent);
  return Mantissa * Exponent;
}

template <class Type> __host__ __device__ Type restAndQuotient(Type x, Type y) {
  int Quotient;
  Type Rest = remquo(x, y, &Quotient);
  return Rest * (Quotient % 8);
}

template <class Type> __device__ Type cosineOfPair(Type x) {
  Type Sine, Cosine;
  sincos(x, &Sine, &Cosine);
  return Cosine;
}

// ROW(device's result, host's, range of x, bound). y is near 1.5. A positive
// bound counts units in the last place of the result, and a negative one those
// of 1, for functions with zeros that no library resolves.
// clang-format off
#define SAME(Call, ...) ROW(Call, Call, __VA_ARGS__)
#define FUNCTIONS                                                              \
  SAME(acos(x), -1, 1, 4)          SAME(acosh(x), 1, 90, 4)                    \
  SAME(asin(x), -1, 1, 4)          SAME(asinh(x), -90, 90, 4)                  \
  SAME(atan(x), -90, 90, 5)        SAME(atanh(x), -1, 1, 5)                    \
  SAME(atan2(x, y), -9, 9, 6)      SAME(cbrt(x), -90, 90, 2)                   \
  SAME(std::cos(x), -90, 90, 4)    SAME(cosh(x), -20, 20, 4)                   \
  SAME(erf(x), -4, 4, 16)          SAME(erfc(x), -4, 8, 16)                    \
  SAME(std::exp(x), -60, 60, 3)    SAME(exp2(x), -90, 90, 3)                   \
  SAME(expm1(x), -2, 2, 3)         SAME(lgamma(x), 3, 90, 16)                  \
  SAME(std::log(x), 0, 90, 3)      SAME(log10(x), 0, 90, 3)                    \
  SAME(log1p(x), -1, 2, 2)         SAME(log2(x), 0, 90, 3)                     \
  SAME(logb(x), -90, 90, 0)        SAME(std::sin(x), -90, 90, 4)               \
  SAME(sinh(x), -20, 20, 4)        SAME(tan(x), -90, 90, 5)                    \
  SAME(tanh(x), -9, 9, 5)          SAME(tgamma(x), 0, 20, 16)                  \
  SAME(fdim(x, y), -9, 9, 1)       SAME(fmod(x, y), -90, 90, 0)                \
  SAME(hypot(x, y), -9, 9, 4)      SAME(std::pow(y, x), -20, 20, 16)           \
  SAME(pow(x, 3), -9, 9, 16)       SAME(remainder(x, y), -90, 90, 0)           \
  SAME(ceil(x), -9, 9, 0)          SAME(std::abs(x), -9, 9, 0)                 \
  SAME(floor(x), -9, 9, 0)         SAME(nearbyint(x), -9, 9, 0)                \
  SAME(round(x), -9, 9, 0)         SAME(std::sqrt(x), 0, 90, 3)                \
  SAME(trunc(x), -9, 9, 0)         SAME(copysign(y, x), -9, 9, 0)              \
  SAME(fmax(x, y), -9, 9, 0)       SAME(min(x, y), -9, 9, 0)                   \
  SAME(fma(x, y, y), -9, 9, 1)     SAME(ilogb(x), -90, 90, 0)                  \
  SAME(scalbn(x, -7), -9, 9, 0)    SAME(llround(x), -90, 90, 0)                \
  SAME(lrint(x), -90, 90, 0)       SAME(log2(int(x)), 2, 90, 4)                \
  SAME(fractionAndWhole(x), -9, 9, 1)                                          \
  ROW(mantissaAndExponent(x), mantissaAndExponent(double(x)), -90, 90, 1)                                     \
  ROW(restAndQuotient(x, y), restAndQuotient<double>(x, y), -90, 90, 1)                                      \
  ROW(cosineOfPair(x), cos(x), -90, 90, 4)                                     \
  ROW(exp10(x), pow(10, x), -20, 20, 3)                                        \
  ROW(cospi(x), cos(Pi * x), -2, 2, -4)                                        \
  ROW(sinpi(x), sin(Pi * x), -2, 2, -4)                                        \
  ROW(rsqrt(x), 1 / sqrt(x), 0, 90, 2)                                         \
  ROW(rcbrt(x), 1 / cbrt(x), -90, 90, 4)                                       \
  ROW(rhypot(x, y), 1 / hypot(x, y), -9, 9, 6)                                 \
  ROW(norm3d(x, y, y), sqrt(x * x + 2 * y * y), -9, 9, 6)                      \
  ROW(rnorm4d(x, y, x, y), 1 / sqrt(2 * (x * x + y * y)), -9, 9, 8)            \
  ROW(erfinv(x), invert(erfl, x), -1, 1, 8)                                    \
  ROW(erfcinv(x), invert(negatedErfc, -x), 0, 2, 8)                            \
  ROW(erfcinv(x), invert(negatedErfc, -x), 0, 1e-30, 8)                        \
  ROW(erfcx(x), exp(x * x) * erfc(x), -3, 30, 16)                              \
  ROW(normcdf(x), normalCdf(x), -9, 5, 16)                                     \
  ROW(normcdfinv(x), invert(normalCdf, x), 0, 1, 12)                           \
  ROW(j0(x), j0l(x), -8, 8, -8)    ROW(j0(x), j0l(x), 8, 40, -Far)             \
  ROW(j1(x), j1l(x), -8, 8, -8)    ROW(j1(x), j1l(x), 8, 40, -Far)             \
  ROW(y0(x), y0l(x), 0, 8, -16)    ROW(y0(x), y0l(x), 8, 40, -Far)             \
  ROW(y1(x), y1l(x), 0.5, 8, -16)  ROW(y1(x), y1l(x), 8, 40, -Far)             \
  ROW(jn(7, x), jnl(7, x), -20, 20, -Far)                                      \
  ROW(yn(3, x), ynl(3, x), 3, 40, -Far)                                        \
  ROW(cyl_bessel_i0(x), std::cyl_bessel_il(0, x), 0, 40, 16)                   \
  ROW(cyl_bessel_i1(x), std::cyl_bessel_il(1, x), 0, 40, 16)                   \
  ROW(__sinf(x), sin(x), -3, 3, -Fast)                                         \
  ROW(__cosf(x), cos(x), -3, 3, -Fast)                                         \
  ROW(__tanf(x), tan(x), -0.7, 0.7, -Fast)                                     \
  ROW(__expf(x), exp(x), -5, 5, Fast)                                          \
  ROW(__exp10f(x), pow(10, x), -2, 2, Fast)                                    \
  ROW(__logf(x), log(x), 3, 90, Fast)                                          \
  ROW(__log10f(x), log10(x), 3, 90, Fast)                                      \
  ROW(__powf(y, x), pow(y, x), -3, 3, Fast)                                    \
  ROW(__fdividef(x, y), x / y, -9, 9, Fast)
// clang-format on

#define ROW(...) +1
constexpr int FunctionCount = FUNCTIONS;
#undef ROW

template <class Type> struct Row {
  Type Values[FunctionCount], y;
};

template <class Type> static void checkFunctions() {
  constexpr int Points = 64, Digits = std::numeric_limits<Type>::digits;
  constexpr Wide Fast = 16ull << (Digits - 24);
  // libdevice promises 5e-12 for a Bessel function beyond 8.
  constexpr Wide Far = Digits > 24 ? 22000 : 32;
  std::vector<Row<Type>> Inputs(Points);
  for (int Point = 0; Point < Points; ++Point) {
    Type *Next = Inputs[Point].Values;
    Inputs[Point].y = 1.25 + Point / 131.0;
#define ROW(Device, Host, Low, High, Bound)                                    \
  *Next++ = Low + (High - (Low)) * (Point + 0.37) / Points;
    FUNCTIONS
#undef ROW
  }

  auto Results = mapOnDevice<Row<Type>>(Inputs, [] __device__(Row<Type> Data) {
    Type *Next = Data.Values, x, y = Data.y;
#define ROW(Device, ...) x = *Next, *Next++ = Device;
    FUNCTIONS
#undef ROW
    return Data;
  });

  auto Compare = [](const char *Name, Wide x, Wide Got, Wide Want, Wide Bound) {
    int Scale = Bound < 0 || Want == 0 ? 0 : ilogbl(Want);
    Wide Error = ldexpl(fabsl(Got - Want), Digits - 1 - Scale);
    if (Error <= fabsl(Bound))
      return;
    std::printf("FAIL %s in %d bits at %Lg: off by %.1Lf\n", Name, Digits, x,
                Error);
    ++failures;
  };
  for (int Point = 0; Point < Points; ++Point) {
    Wide x, y = Inputs[Point].y;
    int Index = 0;
#define ROW(Device, Host, Low, High, Bound)                                    \
  x = Inputs[Point].Values[Index];                                             \
  Compare(#Device, x, Results[Point].Values[Index++], Host, Bound);
    FUNCTIONS
#undef ROW
  }
}

static void checkSpecialValues() {
  checkOnDevice(1, 1, [] __device__ {
    float Infinity = opaque(INFINITY), NotANumber = opaque(NAN);
    CHECK(isinf(Infinity) && !std::isfinite(Infinity) && isnan(NotANumber));
    CHECK(signbit(opaque(-0.0)) && std::isnormal(opaque(1.0f)));
    CHECK(fmaxf(NotANumber, 2) == 2 && min(3.0f, NotANumber) == 3);
    CHECK(roundf(opaque(-2.5f)) == -3 && rintf(opaque(2.5f)) == 2);
    CHECK(nextafterf(opaque(1.0f), 2) == 1 + 0x1p-23f);
    CHECK(erfinvf(opaque(1.0f)) == Infinity && isnan(erfinvf(opaque(1.5f))));
    CHECK(erfcinv(opaque(2.0)) == -Infinity && normcdf(-Infinity) == 0);
    CHECK(fabsf(j0f(opaque(0.0f)) - 1) < 1e-6f);
    CHECK(y0f(opaque(0.0f)) == -Infinity);
    CHECK(__saturatef(NotANumber) == 0 && __saturatef(Infinity) == 1);
    float Sides[] = {opaque(2.0f), 3, 6};
    CHECK(fabsf(normf(3, Sides) - 7) < 1e-5f);
    float Many[1024];
    for (float &Each : Many)
      Each = opaque(0x1p100f);
    CHECK(normf(1024, Many) == 0x1p105f);
  });
}

int main() {
  checkFunctions<float>();
  checkFunctions<double>();
  checkSpecialValues();
  return finish();
}
