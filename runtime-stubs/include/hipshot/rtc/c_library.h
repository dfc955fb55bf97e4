// Stands in for each header of the C library, such as <math.h> or <cstdint>,
// on a machine that lacks it. The functions come from the device library.
#pragma once

#include <hipshot/rtc/prelude.h>

// Clang has these itself.
#include <float.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#if !defined(INFINITY)
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#endif
#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_1_PI 0.31830988618379067154
#define M_2_PI (M_1_PI * 2)
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 (M_SQRT2 / 2)

namespace std {
// clang-format off
using ::size_t;     using ::ptrdiff_t;  using ::intptr_t;   using ::uintptr_t;
using ::int8_t;     using ::int16_t;    using ::int32_t;    using ::int64_t;
using ::uint8_t;    using ::uint16_t;   using ::uint32_t;   using ::uint64_t;
using ::intmax_t;   using ::uintmax_t;
using ::abs;        using ::frexp;      using ::ilogb;      using ::ldexp;
using ::llrint;     using ::llround;    using ::lrint;      using ::lround;
using ::modf;       using ::remquo;     using ::scalbn;     using ::signbit;
using ::isfinite;   using ::isinf;      using ::isnan;      using ::isnormal;
using ::abort;      using ::free;       using ::malloc;     using ::printf;
using ::memcpy;     using ::memmove;    using ::memset;
// clang-format on
using nullptr_t = decltype(nullptr);
#define __HIPSHOT_STANDARD(Name, ...) using ::Name;
#include <hipshot/device/math.def>
} // namespace std
