// Integer, bit and fast floating-point intrinsics.
#pragma once

#include <hip/hip_vector_types.h>
#include <hipshot/device/target.h>

namespace __hipshot {

/// Sums in 64 bits, since two products of 16-bit fields can overflow 32.
template <unsigned Width, class Integer>
__HIPSHOT_DEVICE Integer mixedDot(unsigned x, unsigned y, Integer Total,
                                  bool Saturate) {
  constexpr bool Signed = Integer(-1) < 0;
  constexpr long long Least = Signed ? -(1ll << 31) : 0, Most = Least + ~0u;
  long long Sum = Total;
  for (unsigned Index = 0; Index < 32 / Width; ++Index)
    Sum += 1ll * portable::field<Width>(x, Index, Signed) *
           portable::field<Width>(y, Index, Signed);
  return Saturate && Sum < Least ? Least : Saturate && Sum > Most ? Most : Sum;
}

__HIPSHOT_DEVICE unsigned long long multiplyHigh(unsigned long long x,
                                                 unsigned long long y) {
  const unsigned long long Low = 0xFFFFFFFF;
  unsigned long long First =
      (x >> 32) * (y & Low) + ((x & Low) * (y & Low) >> 32);
  unsigned long long Second = (x & Low) * (y >> 32) + (First & Low);
  return (x >> 32) * (y >> 32) + (First >> 32) + (Second >> 32);
}

__HIPSHOT_DEVICE unsigned long long join(unsigned High, unsigned Low) {
  return static_cast<unsigned long long>(High) << 32 | Low;
}

template <class Bits> __HIPSHOT_DEVICE Bits lowBits(unsigned Count) {
  return (Bits(1) << Count % (8 * sizeof(Bits))) - 1;
}

template <class Bits>
__HIPSHOT_DEVICE Bits extractBits(Bits x, unsigned Offset, unsigned Width) {
  return x >> Offset % (8 * sizeof(Bits)) & lowBits<Bits>(Width);
}

/// As on AMD, a field that passes the top bit is shifted up modulo 64, then
/// down.
__HIPSHOT_DEVICE unsigned long extractByShifts(unsigned long x, unsigned Offset,
                                               unsigned Width) {
  Width %= 64;
  return Width == 0 ? 0 : x << (64 - Offset - Width) % 64 >> (64 - Width);
}

template <class Bits>
__HIPSHOT_DEVICE Bits insertBits(Bits x, Bits y, unsigned Offset,
                                 unsigned Width) {
  Offset %= 8 * sizeof(Bits);
  Bits Field = lowBits<Bits>(Width) << Offset;
  return (x & ~Field) | (y << Offset & Field);
}

} // namespace __hipshot

// clang-format off

// A target's library may have these.
__HIPSHOT_INTRINSIC(int, mul24, (int x, int y),
                    unsigned(int(unsigned(x) << 8) >> 8) * (int(unsigned(y) << 8) >> 8))
__HIPSHOT_INTRINSIC(unsigned, umul24, (unsigned x, unsigned y),
                    (x & 0xFFFFFF) * (y & 0xFFFFFF))
__HIPSHOT_INTRINSIC(int, mulhi, (int x, int y), (long long)x * y >> 32)
__HIPSHOT_INTRINSIC(unsigned, umulhi, (unsigned x, unsigned y),
                    (unsigned long long)x * y >> 32)
__HIPSHOT_INTRINSIC(long long, mul64hi, (long long x, long long y),
                    __hipshot::multiplyHigh(x, y) - (x < 0 ? y : 0) - (y < 0 ? x : 0))
__HIPSHOT_INTRINSIC(unsigned long long, umul64hi,
                    (unsigned long long x, unsigned long long y),
                    __hipshot::multiplyHigh(x, y))
__HIPSHOT_INTRINSIC(unsigned, sad, (int x, int y, unsigned z),
                    (x < y ? unsigned(y) - x : unsigned(x) - y) + z)
__HIPSHOT_INTRINSIC(unsigned, usad, (unsigned x, unsigned y, unsigned z),
                    (x < y ? y - x : x - y) + z)
__HIPSHOT_INTRINSIC(unsigned, byte_perm, (unsigned x, unsigned y, unsigned Selector),
                    __hipshot::portable::selectBytes(x, y, Selector))
__HIPSHOT_INTRINSIC(float, saturatef, (float x), fmin(fmax(x, 0.0f), 1.0f))
__HIPSHOT_INTRINSIC(float, frsqrt_rn, (float x), __hipshot::target::roundedRsqrt(x))

// LLVM finds the instruction for these on every target.
#define __HIPSHOT_PLAIN __HIPSHOT_PORTABLE_INTRINSIC
__HIPSHOT_PLAIN(int, popc, (unsigned x), __builtin_popcount(x))
__HIPSHOT_PLAIN(int, popcll, (unsigned long long x), __builtin_popcountll(x))
__HIPSHOT_PLAIN(int, clz, (unsigned x), __builtin_clzg(x, 32))
__HIPSHOT_PLAIN(int, clzll, (unsigned long long x), __builtin_clzg(x, 64))
__HIPSHOT_PLAIN(int, ffs, (unsigned x), __builtin_ffs(x))
__HIPSHOT_PLAIN(int, ffsll, (unsigned long long x), __builtin_ffsll(x))
__HIPSHOT_PLAIN(unsigned, brev, (unsigned x), __builtin_bitreverse32(x))
__HIPSHOT_PLAIN(unsigned long long, brevll, (unsigned long long x),
                __builtin_bitreverse64(x))
__HIPSHOT_PLAIN(int, hadd, (int x, int y), (x & y) + ((x ^ y) >> 1))
__HIPSHOT_PLAIN(int, rhadd, (int x, int y), (x | y) - ((x ^ y) >> 1))
__HIPSHOT_PLAIN(unsigned, uhadd, (unsigned x, unsigned y), (x & y) + ((x ^ y) >> 1))
__HIPSHOT_PLAIN(unsigned, urhadd, (unsigned x, unsigned y), (x | y) - ((x ^ y) >> 1))
__HIPSHOT_PLAIN(unsigned, funnelshift_l, (unsigned Low, unsigned High, unsigned Shift),
                __builtin_elementwise_fshl(High, Low, Shift))
__HIPSHOT_PLAIN(unsigned, funnelshift_r, (unsigned Low, unsigned High, unsigned Shift),
                __builtin_elementwise_fshr(High, Low, Shift))
__HIPSHOT_PLAIN(unsigned, funnelshift_lc, (unsigned Low, unsigned High, unsigned Shift),
                Shift < 32 ? __funnelshift_l(Low, High, Shift) : Low)
__HIPSHOT_PLAIN(unsigned, funnelshift_rc, (unsigned Low, unsigned High, unsigned Shift),
                Shift < 32 ? __funnelshift_r(Low, High, Shift) : High)
__HIPSHOT_PLAIN(unsigned, bitextract_u32, (unsigned x, unsigned Offset, unsigned Width),
                __hipshot::extractBits(x, Offset, Width))
__HIPSHOT_PLAIN(unsigned long, bitextract_u64, (unsigned long x, unsigned Offset, unsigned Width),
                __hipshot::extractByShifts(x, Offset, Width))
__HIPSHOT_PLAIN(unsigned, bitinsert_u32,
                (unsigned x, unsigned y, unsigned Offset, unsigned Width),
                __hipshot::insertBits(x, y, Offset, Width))
__HIPSHOT_PLAIN(unsigned long, bitinsert_u64,
                (unsigned long x, unsigned long y, unsigned Offset, unsigned Width),
                __hipshot::insertBits(x, y, Offset, Width))

__HIPSHOT_PLAIN(int, float_as_int, (float x), __builtin_bit_cast(int, x))
__HIPSHOT_PLAIN(unsigned, float_as_uint, (float x), __builtin_bit_cast(unsigned, x))
__HIPSHOT_PLAIN(float, int_as_float, (int x), __builtin_bit_cast(float, x))
__HIPSHOT_PLAIN(float, uint_as_float, (unsigned x), __builtin_bit_cast(float, x))
__HIPSHOT_PLAIN(long long, double_as_longlong, (double x), __builtin_bit_cast(long long, x))
__HIPSHOT_PLAIN(double, longlong_as_double, (long long x), __builtin_bit_cast(double, x))
__HIPSHOT_PLAIN(int, double2hiint, (double x), __double_as_longlong(x) >> 32)
__HIPSHOT_PLAIN(int, double2loint, (double x), __double_as_longlong(x))
__HIPSHOT_PLAIN(double, hiloint2double, (int High, int Low),
                __longlong_as_double(__hipshot::join(High, Low)))
__HIPSHOT_PLAIN(double, int2double_rn, (int x), x)
__HIPSHOT_PLAIN(double, uint2double_rn, (unsigned x), x)

__HIPSHOT_PLAIN(float, fdividef, (float x, float y), __hipshot::target::fastDivide(x, y))
__HIPSHOT_PLAIN(float, sinf, (float x), __hipshot::target::fastSin(x))
__HIPSHOT_PLAIN(float, cosf, (float x), __hipshot::target::fastCos(x))
__HIPSHOT_PLAIN(float, tanf, (float x), __fdividef(__sinf(x), __cosf(x)))
__HIPSHOT_PLAIN(void, sincosf, (float x, float *Sine, float *Cosine),
                *Sine = __sinf(x), void(*Cosine = __cosf(x)))
__HIPSHOT_PLAIN(float, exp2f, (float x), __hipshot::target::fastExp2(x))
__HIPSHOT_PLAIN(float, expf, (float x), __exp2f(x * 1.44269504f))
__HIPSHOT_PLAIN(float, exp10f, (float x), __exp2f(x * 3.32192809f))
__HIPSHOT_PLAIN(float, log2f, (float x), __hipshot::target::fastLog2(x))
__HIPSHOT_PLAIN(float, logf, (float x), __log2f(x) * 0.693147181f)
__HIPSHOT_PLAIN(float, log10f, (float x), __log2f(x) * 0.301029996f)
__HIPSHOT_PLAIN(float, powf, (float x, float y), __exp2f(y * __log2f(x)))

__HIPSHOT_PLAIN(void, trap, (), __hipshot::target::trap())
#undef __HIPSHOT_PLAIN

// clang-format on

// The dot product of packed fields, plus Total. An integer has eight of 4 bits.
#define __HIPSHOT_MIXED_DOT(Result, Packed, Width)                             \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE Result amd_mixed_dot(                    \
      Packed x, Packed y, Result Total, bool Saturate) {                       \
    return __hipshot::mixedDot<Width>(__hipshot::bitCast<unsigned>(x),         \
                                      __hipshot::bitCast<unsigned>(y), Total,  \
                                      Saturate);                               \
  }
__HIPSHOT_MIXED_DOT(int, short2, 16)
__HIPSHOT_MIXED_DOT(unsigned, ushort2, 16)
__HIPSHOT_MIXED_DOT(int, char4, 8)
__HIPSHOT_MIXED_DOT(unsigned, uchar4, 8)
__HIPSHOT_MIXED_DOT(int, int, 4)
__HIPSHOT_MIXED_DOT(unsigned, unsigned, 4)
#undef __HIPSHOT_MIXED_DOT

// Arithmetic on four bytes, each of which wraps.
#define __HIPSHOT_PACKED_BYTES(Name, Operator)                                 \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE char4 __hip_hc_##Name##8pk(char4 x,      \
                                                                 char4 y) {    \
    return x Operator y;                                                       \
  }
__HIPSHOT_PACKED_BYTES(add, +)
__HIPSHOT_PACKED_BYTES(sub, -)
__HIPSHOT_PACKED_BYTES(mul, *)
#undef __HIPSHOT_PACKED_BYTES

/// Loads global memory that stays unchanged while the kernel runs.
template <class Type> __HIPSHOT_DEVICE Type __ldg(const Type *Address) {
  return __hipshot::target::loadReadOnly(Address);
}
