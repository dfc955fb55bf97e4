// Clang's builtins for the C library work on the device, and so do the parts of
// the standard library that are written with them.
// FLAGS: -std=c++20
#include "on-device.h"

#include <array>
#include <string_view>

__device__ static bool isClose(double Got, double Want) {
  return fabs(Got - Want) <= 1e-5 * fabs(Want);
}

#define CHECK_MATH(Name, Want, ...)                                            \
  CHECK(isClose(__builtin_##Name(__VA_ARGS__), Want) &&                        \
        isClose(__builtin_##Name##f(__VA_ARGS__), Want))

static void checkMath() {
  checkOnDevice(1, 1, [] __device__ {
    float Half = opaque(0.5f), Large = opaque(1000.5f);
    CHECK_MATH(sin, 0.4794255, Half);
    CHECK_MATH(cos, 0.0971069, Large);
    CHECK_MATH(tanh, 0.4621172, Half);
    CHECK_MATH(exp, 1.6487213, Half);
    CHECK_MATH(exp10, 3.1622777, Half);
    CHECK_MATH(log, 6.9082552, Large);
    CHECK_MATH(cbrt, 0.7937005, Half);
    CHECK_MATH(erf, 0.5204999, Half);
    CHECK_MATH(pow, 31.630681, Large, Half);
    CHECK_MATH(powi, 0.125, Half, opaque(3));
    CHECK_MATH(atan2, 1.5702966, Large, Half);
    CHECK_MATH(scalbn, 4, Half, opaque(3));
    CHECK_MATH(scalbln, 4, Half, opaque(3L));
    CHECK_MATH(ilogb, 9, Large);
    CHECK_MATH(lrint, 1000, Large);
    CHECK_MATH(llround, 1001, Large);
    // A quotient that a float cannot hold.
    CHECK_MATH(fmod, 1, opaque(0x1p100f), opaque(3.0f));

    int Quotient = 0;
    CHECK(__builtin_remquof(opaque(7.0f), 2, &Quotient) == -1 && Quotient == 4);
    double Whole = 0, Sine = 0, Cosine = 0;
    CHECK(__builtin_modf(Large, &Whole) == 0.5 && Whole == 1000);
    __builtin_sincos(Half, &Sine, &Cosine);
    CHECK(isClose(Sine, 0.4794255) && isClose(Cosine, 0.8775826));
  });
}

static void checkStandardLibrary() {
  checkOnDevice(1, 1, [] __device__ {
    int Nine = opaque(9);
    CHECK(std::lround(Nine) == 9 && std::llrint(Nine) == 9);
    CHECK(std::ilogb(Nine) == 3 && std::scalbn(Nine, 2) == 36);

    std::array<int, 3> Numbers = {1, 2, Nine};
    CHECK(Numbers == std::array{1, 2, 9} && Numbers != std::array{1, 2, 8});
    std::array<unsigned char, 2> Low = {1, opaque<unsigned char>(100)},
                                 High = {1, opaque<unsigned char>(200)};
    CHECK(Low < High && !(High < Low));

    char Letters[] = {'t', opaque('a'), 'b', '\xe9', 0};
    std::string_view Text = Letters;
    CHECK(Text.size() == 4 && Text == "tab\xe9" && Text > "tabs");
    CHECK(Text.find('\xe9') == 3 && Text.find('z') == Text.npos);
    CHECK(__builtin_strcmp(Letters, "tab\xe9") == 0);
    CHECK(__builtin_strcmp(Letters, "tab") > 0);
    CHECK(__builtin_strcmp("tabs", Letters) < 0);
  });
}

static_assert(std::string_view("still constant").find('c') == 6);

static void checkWideConversions() {
  checkOnDevice(1, 1, [] __device__ {
    using Wide = _BitInt(128);
    Wide Big = -(Wide(opaque(3)) << 100);
    CHECK(double(Big) == -0x3p100 && float(Big) == -0x3p100f);
    CHECK(Wide(opaque(-0x3p100)) == Big && Wide(opaque(-0x3p100f)) == Big);
  });
}

int main() {
  checkMath();
  checkStandardLibrary();
  checkWideConversions();
  return finish();
}
