// AMD's builtins that compute a value within one lane.
#pragma once

#include <hipshot/device/amd_builtins/define.h>

namespace __hipshot {

/// One byte of v_perm_b32. Past the eight bytes come the signs of the odd ones,
/// then zero, then all ones.
__HIPSHOT_DEVICE unsigned permutedByte(unsigned long long Bytes,
                                       unsigned Pick) {
  if (Pick < 8)
    return Bytes >> 8 * Pick & 0xFF;
  if (Pick < 12)
    return (Bytes >> (16 * (Pick - 8) + 15) & 1) * 0xFF;
  return Pick == 12 ? 0 : 0xFF;
}

template <unsigned Width, class Integer>
__HIPSHOT_DEVICE Integer packedDot(bool XSigned, unsigned x, bool YSigned,
                                   unsigned y, Integer Total, bool Clamp) {
  unsigned Start = Clamp ? 0 : Total;
  Integer Sum =
      Width == 8 ? target::dotOfBytes(XSigned, x, YSigned, y, Start)
                 : portable::dotOfFields<Width>(XSigned, x, YSigned, y, Start);
  return Clamp ? __builtin_elementwise_add_sat(Sum, Total) : Sum;
}

/// Integer's sign decides how the field is extended.
template <class Integer>
__HIPSHOT_DEVICE Integer bitField(Integer x, unsigned Offset, unsigned Width) {
  unsigned Unused = -Width % 32;
  return Unused ? Integer(unsigned(x >> Offset % 32) << Unused) >> Unused : 0;
}

} // namespace __hipshot

__HIPSHOT_AMD_BUILTIN(unsigned, perm)(unsigned High, unsigned Low,
                                      unsigned Picks) {
  if ((Picks & 0xF8F8F8F8) == 0) {
    unsigned Pairs = Picks | Picks >> 4;
    return __hipshot::target::selectBytes(
        Low, High, (Pairs & 0xFF) | (Pairs >> 8 & 0xFF00));
  }
  unsigned long long Bytes = static_cast<unsigned long long>(High) << 32 | Low;
  unsigned Result = 0;
  for (unsigned Shift = 0; Shift < 32; Shift += 8)
    Result |= __hipshot::permutedByte(Bytes, Picks >> Shift & 0xFF) << Shift;
  return Result;
}

#define __HIPSHOT_DOTS(Count)                                                  \
  __HIPSHOT_AMD_BUILTIN(int, sdot##Count)(int x, int y, int Total,             \
                                          bool Clamp) {                        \
    return __hipshot::packedDot<32 / Count>(true, x, true, y, Total, Clamp);   \
  }                                                                            \
  __HIPSHOT_AMD_BUILTIN(unsigned, udot##Count)(unsigned x, unsigned y,         \
                                               unsigned Total, bool Clamp) {   \
    return __hipshot::packedDot<32 / Count>(false, x, false, y, Total, Clamp); \
  }                                                                            \
  __HIPSHOT_AMD_BUILTIN(int, sudot##Count)(bool XSigned, int x, bool YSigned,  \
                                           int y, int Total, bool Clamp) {     \
    return __hipshot::packedDot<32 / Count>(XSigned, x, YSigned, y, Total,     \
                                            Clamp);                            \
  }
__HIPSHOT_DOTS(4)
__HIPSHOT_DOTS(8)
#undef __HIPSHOT_DOTS

// clang-format off
#define __HIPSHOT_FORMULA(Result, Name, Parameters, ...)                       \
  __HIPSHOT_AMD_BUILTIN(Result, Name) Parameters { return __VA_ARGS__; }
__HIPSHOT_FORMULA(unsigned, alignbit, (unsigned High, unsigned Low, unsigned Shift),
                  __builtin_elementwise_fshr(High, Low, Shift))
__HIPSHOT_FORMULA(unsigned, alignbyte, (unsigned High, unsigned Low, unsigned Shift),
                  __builtin_elementwise_fshr(High, Low, 8 * Shift))
__HIPSHOT_FORMULA(unsigned, ubfe, (unsigned x, unsigned Offset, unsigned Width),
                  __hipshot::bitField<unsigned>(x, Offset, Width))
__HIPSHOT_FORMULA(unsigned, sbfe, (unsigned x, unsigned Offset, unsigned Width),
                  __hipshot::bitField<int>(x, Offset, Width))

__HIPSHOT_FORMULA(float, rcpf, (float x), 1 / x)
__HIPSHOT_FORMULA(double, rcp, (double x), 1 / x)
__HIPSHOT_FORMULA(float, sqrtf, (float x), __builtin_sqrtf(x))
__HIPSHOT_FORMULA(double, sqrt, (double x), __builtin_sqrt(x))
__HIPSHOT_FORMULA(float, rsqf, (float x), ::rsqrtf(x))
__HIPSHOT_FORMULA(double, rsq, (double x), ::rsqrt(x))
__HIPSHOT_FORMULA(float, exp2f, (float x), __hipshot::target::fastExp2(x))
// This logarithm has base 2, and these angles count whole turns.
__HIPSHOT_FORMULA(float, logf, (float x), __hipshot::target::fastLog2(x))
__HIPSHOT_FORMULA(float, sinf, (float x), ::sinpif(2 * x))
__HIPSHOT_FORMULA(float, cosf, (float x), ::cospif(2 * x))
__HIPSHOT_FORMULA(float, fmed3f, (float x, float y, float z),
                  x != x || y != y || z != z ? ::fminf(::fminf(x, y), z)
                      : ::fmaxf(::fminf(x, y), ::fminf(::fmaxf(x, y), z)))
#undef __HIPSHOT_FORMULA
// clang-format on
