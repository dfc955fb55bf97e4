// Half and bfloat16, over every bit pattern: conversions and arithmetic are
// correctly rounded on the device and on the host.
// LEVELS: 3
#include "on-device.h"

#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>

#include <array>

/// A format described by its numbers, apart from the library's code.
struct Format {
  int Fraction, Bias;

  long double decode(unsigned Bits) const {
    int Exponent = (Bits & 0x7FFF) >> Fraction;
    int Digits = Bits & ((1 << Fraction) - 1);
    long double Size = Exponent > 2 * Bias
                           ? (Digits ? NAN : INFINITY)
                           : ldexpl(Digits + (Exponent ? 1 << Fraction : 0),
                                    max(Exponent, 1) - Bias - Fraction);
    return Bits >> 15 ? -Size : Size;
  }

  float round(long double Value,
              long double (*ToWhole)(long double) = rintl) const {
    if (Value == 0 || !std::isfinite(Value))
      return Value;
    int Scale = max(ilogbl(Value), 1 - Bias) - Fraction;
    Value = ldexpl(ToWhole(ldexpl(Value, -Scale)), Scale);
    return ilogbl(Value) > Bias ? Value * INFINITY : Value;
  }
};

/// A second operand, near enough in size for the exact sum to fit long double.
__host__ __device__ unsigned short partner(unsigned Bits) {
  return Bits ^ (Bits * 40503 >> 7 & 0x87FF);
}

using Results = std::array<float, 9>;

template <class One, class Two>
__host__ __device__ Results compute(unsigned Bits) {
  One x = __builtin_bit_cast(One, static_cast<unsigned short>(Bits));
  One y = __builtin_bit_cast(One, partner(Bits));
  Two Pair = __hmul2(Two{x, y}, Two{y, y});
  float Between = float(x) * 0.7f, Up, Inwards;
  if constexpr (std::is_same_v<One, __half>)
    Up = __float2half_ru(Between), Inwards = __float2half_rz(Between);
  else
    Up = __float2bfloat16_ru(Between), Inwards = __float2bfloat16_rz(Between);
  return {x,
          One(Between),
          Up,
          Inwards,
          x + y,
          __hdiv(x, y),
          __low2float(Pair),
          __hfma(x, One(1.5), y),
          float(__hltu(x, y))};
}

template <class One, class Two> static void checkEveryValue(Format Exact) {
  Values Patterns(1 << 16);
  for (unsigned Bits = 0; Bits < Patterns.size(); ++Bits)
    Patterns[Bits] = Bits;
  auto OnDevice = mapOnDevice<Results>(Patterns, [] __device__(unsigned Bits) {
    return compute<One, Two>(Bits);
  });

  for (unsigned Bits : Patterns) {
    long double x = Exact.decode(Bits), y = Exact.decode(partner(Bits));
    float Between = float(x) * 0.7f;
    Results Want = {float(x),
                    Exact.round(Between),
                    Exact.round(Between, ceill),
                    Exact.round(Between, truncl),
                    Exact.round(x + y),
                    Exact.round(x / y),
                    Exact.round(x * y),
                    Exact.round(x * 1.5L + y),
                    float(!(x >= y))};
    for (const Results &Got : {OnDevice[Bits], compute<One, Two>(Bits)}) {
      for (size_t Index = 0; Index < Want.size(); ++Index) {
        if (std::isnan(Want[Index]) ? std::isnan(Got[Index])
                                    : toWord(Got[Index]) == toWord(Want[Index]))
          continue;
        std::printf(
            "FAIL result %zu of %04x with %d fraction bits: %a, not %a\n",
            Index, Bits, Exact.Fraction, Got[Index], Want[Index]);
        exitFailed();
      }
    }
  }
}

static void checkFunctions() {
  DeviceArray<__half2> Halves(1);
  DeviceArray<__hip_bfloat16> Brains(2);
  checkOnDevice(1, 64, [Pair = Halves.get(), Brain = Brains.get()] __device__ {
    __half2 Both = __floats2half2_rn(opaque(4.0f), -2.5f);
    CHECK(hsqrt(__low2half(Both)) == __half(2) && __half2int_rd(Both.y) == -3);
    CHECK(__hbeq2(__habs2(Both), __halves2half2(4, 2.5)));
    CHECK(__half22float2(__hfma2(Both, Both, Both)) == make_float2(20, 3.75));
    __half2 Conjugate(Both.x, -__half(opaque(3.0f)));
    CHECK(__hfma2(Conjugate, Conjugate, Both) == __half2(20, 6.5));
    CHECK(__hfma2(-Conjugate, Conjugate, Both) == __half2(-12, -11.5));
    CHECK(__hgt2(Both, __half2(0)) == __half2(1, 0));
    CHECK(__hadd2_sat(Both, Both) == __half2(1, 0) && -Both != Both);
    CHECK(__hmax(Both.x, NAN) == Both.x && max(Both.x, Both.y) == Both.x);
    CHECK(__half_as_ushort(__int2half_ru(opaque(2049))) == 0x6801);
    CHECK(__hisinf(__float2half(opaque(-65520.0f))) == -1);
    CHECK(__hisinf2(__half2(Both.x, -INFINITY)) == __half2(0, 1));
    CHECK(float(__shfl_xor(__half(threadIdx.x), 1)) == (threadIdx.x ^ 1));
    CHECK(__bfloat162float(hexp2(__hip_bfloat16(opaque(3)))) == 8);
    CHECK((hip_bfloat16(opaque(1.5f)) * hip_bfloat16(2)).data == 0x4040);
    hip_bfloat16 Counter(opaque(1.0f)), Before = Counter++;
    CHECK(Before < Counter && operator-(Counter) == -2);
    CHECK(std::iszero(Counter - Before - Before));
    CHECK(__ldcg(&Both) == Both && __clamp_01(__ldca(&Both.x)) == __half(1));
    CHECK(amd_mixed_dot(Both, __half2(2, 4), 0.5f, false) == -1.5f);
    CHECK(amd_mixed_dot(Both, Both, 0.5f, true) == 1);
    CHECK(float(HIPRT_ONE_BF16) == 1 && __hisinf(HIPRT_INF_BF16) == 1);
    atomicAdd(Pair, Both);
    unsafeAtomicAdd(Brain + 1, __float2bfloat16(2));
  });
  EXPECT(Halves.read()[0] == __half2(256, -160));
  EXPECT(float(Brains.read()[0]) == 0 && float(Brains.read()[1]) == 128);
}

int main() {
  checkEveryValue<__half, __half2>({10, 15});
  checkEveryValue<__hip_bfloat16, __hip_bfloat162>({7, 127});
  checkFunctions();
  return finish();
}
