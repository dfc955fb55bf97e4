// Results that are rounded once, and that SPIR-V reaches without doubles.
// LEVELS: 3
#include "on-device.h"

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <random>

struct Operands {
  unsigned short x, y, z;
  long long Integer;
};

template <class One> __host__ __device__ Word compute(Operands Given) {
  auto From = [](unsigned short Bits) { return __builtin_bit_cast(One, Bits); };
  Word All = 0;
  for (One Result : {__hfma(From(Given.x), From(Given.y), From(Given.z)),
                     One(Given.Integer), One(unsigned(Given.Integer))})
    All = All << 16 |
          (__hisnan(Result) ? 0x7FFF
                            : __builtin_bit_cast(unsigned short, Result));
  return All;
}

/// Few bits make many ties, which a tiny term must break.
static std::vector<Operands> makeOperands(unsigned Fraction) {
  std::mt19937_64 Random(Fraction);
  auto Number = [&]() -> unsigned short {
    Word Mask = Random() % 2 ? ~Word{0} : Random() % 256 << Random() % 8;
    return (Random() << Fraction) | (Random() & Mask & ((1 << Fraction) - 1));
  };
  std::vector<Operands> All(1 << 20);
  for (Operands &Each : All) {
    long long Integer = (Random() % 4096 << Random() % 40) + Random() % 3 - 1;
    Each = {Number(), Number(), Number(), Random() % 2 ? Integer : -Integer};
  }
  return All;
}

template <class One> static void checkSixteenBits(unsigned Fraction) {
  std::vector<Operands> Inputs = makeOperands(Fraction);
  auto Got = mapOnDevice<Word>(
      Inputs, [] __device__(Operands Given) { return compute<One>(Given); });
  size_t Wrong = 0;
  for (size_t Index = 0; Index != Inputs.size(); ++Index)
    Wrong += Got[Index] != compute<One>(Inputs[Index]);
  EXPECT(Wrong == 0);
}

static void checkReciprocalRoots() {
  std::vector<float> Inputs = {0, -0.0f, INFINITY, 1, 2, 4};
  for (unsigned Bits = 1; Bits < 0x7F800000; Bits += 4099)
    Inputs.push_back(__builtin_bit_cast(float, Bits));
  auto Got = mapOnDevice<float>(
      Inputs, [] __device__(float x) { return __frsqrt_rn(x); });
  size_t Wrong = 0;
  for (size_t Index = 0; Index != Inputs.size(); ++Index)
    Wrong += Got[Index] != float(1 / sqrtl(Inputs[Index]));
  EXPECT(Wrong == 0);
}

static void checkLanguageTypes() {
  checkOnDevice(1, 1, [] __device__ {
#if defined(__SPIRV__)
    // Just above a tie, by less than a float can hold.
    CHECK(float(__bf16(opaque((257 << 22) + 1))) == 258 << 22);
    CHECK(float(__bf16(opaque(-(257 << 22) - 1))) == -(258 << 22));
    CHECK(float(__bf16(opaque(257u << 22))) == 256 << 22);
    CHECK(__int128(opaque(-0x1.8p100f)) == -(__int128(3) << 99));
#endif
  });
}

int main() {
  checkSixteenBits<__half>(10);
  checkSixteenBits<__hip_bfloat16>(7);
  checkReciprocalRoots();
  checkLanguageTypes();
  return finish();
}
