// AMD's builtins that work within one lane, against a model on the host that
// follows the formulas of AMD's instruction set manuals.
#include "on-device.h"

#include <random>

struct Operands {
  unsigned x, y, z;
};

static std::vector<Operands> sampleOperands() {
  const unsigned Edges[] = {0,          1,          31,         32,
                            0x7FFFFFFF, 0x80000000, 0x80808080, 0x7F7F7F7F,
                            0xFFFFFFF0, 0xFFFFFFFF};
  std::vector<Operands> Samples;
  for (unsigned x : Edges)
    for (unsigned y : Edges)
      for (unsigned z : Edges)
        Samples.push_back({x, y, z});
  std::mt19937 Random(12);
  // The narrow masks make each kind of perm's selectors common.
  for (unsigned Mask : {0xFFFFFFFFu, 0x07070707u, 0x0F0F0F0Fu})
    for (int Count = 0; Count < 300; ++Count)
      Samples.push_back(
          {unsigned(Random()), unsigned(Random()), unsigned(Random()) & Mask});
  return Samples;
}

static unsigned permModel(Operands In) {
  unsigned char Choices[256] = {};
  for (int Byte = 0; Byte < 4; ++Byte) {
    Choices[Byte] = In.y >> 8 * Byte;
    Choices[4 + Byte] = In.x >> 8 * Byte;
  }
  for (int Half = 0; Half < 4; ++Half)
    Choices[8 + Half] = Choices[2 * Half + 1] & 0x80 ? 0xFF : 0;
  std::fill(Choices + 13, Choices + 256, 0xFF);
  unsigned Result = 0;
  for (int Byte = 0; Byte < 4; ++Byte)
    Result |= unsigned{Choices[In.z >> 8 * Byte & 0xFF]} << 8 * Byte;
  return Result;
}

static long fieldModel(long Bits, unsigned Offset, unsigned Width,
                       bool Signed) {
  long Range = 1L << Width, Field = Bits >> Offset & (Range - 1);
  return Signed && 2 * Field >= Range ? Field - Range : Field;
}

static unsigned dotModel(Operands In, unsigned Width, bool XSigned,
                         bool YSigned, bool Signed, bool Clamp) {
  long Sum = Signed ? long{int(In.z)} : long{In.z};
  for (unsigned At = 0; At < 32; At += Width)
    Sum += fieldModel(In.x, At, Width, XSigned) *
           fieldModel(In.y, At, Width, YSigned);
  if (!Clamp)
    return Sum;
  return Signed ? std::clamp<long>(Sum, INT_MIN, INT_MAX)
                : std::min<long>(Sum, UINT_MAX);
}

static Word joined(Operands In) { return Word{In.x} << 32 | In.y; }

// Each row is a call, and what it must give.
#define EVERYWHERE(ROW)                                                        \
  ROW(perm(In.x, In.y, In.z), permModel(In))                                   \
  ROW(perm(In.x, In.y, 0x0C0B0D05), permModel({In.x, In.y, 0x0C0B0D05}))       \
  ROW(sdot4(In.x, In.y, In.z, false), dotModel(In, 8, 1, 1, 1, 0))             \
  ROW(sdot4(In.x, In.y, In.z, true), dotModel(In, 8, 1, 1, 1, 1))              \
  ROW(udot4(In.x, In.y, In.z, false), dotModel(In, 8, 0, 0, 0, 0))             \
  ROW(udot4(In.x, In.y, In.z, true), dotModel(In, 8, 0, 0, 0, 1))              \
  ROW(sdot8(In.x, In.y, In.z, true), dotModel(In, 4, 1, 1, 1, 1))              \
  ROW(udot8(In.x, In.y, In.z, false), dotModel(In, 4, 0, 0, 0, 0))             \
  ROW(alignbit(In.x, In.y, In.z), joined(In) >> In.z % 32)                     \
  ROW(alignbyte(In.x, In.y, In.z), joined(In) >> In.z % 4 * 8)                 \
  ROW(ubfe(In.x, In.y, In.z), fieldModel(In.x, In.y % 32, In.z % 32, false))   \
  ROW(sbfe(In.x, In.y, In.z), fieldModel(int(In.x), In.y % 32, In.z % 32, true))

// Among AMD's own processors, only the newest have these.
#if defined(__AMDGCN__) && defined(__HIP_DEVICE_COMPILE__)
#define MIXED_SIGNS(...) 0
#else
#define MIXED_SIGNS(Name, ...) __builtin_amdgcn_##Name(__VA_ARGS__)
#endif
#define OFF_AMD(ROW)                                                           \
  ROW((sudot4, true, In.x, false, In.y, In.z, true),                           \
      dotModel(In, 8, 1, 0, 1, 1))                                             \
  ROW((sudot4, false, In.x, true, In.y, In.z, false),                          \
      dotModel(In, 8, 0, 1, 1, 0))                                             \
  ROW((sudot4, false, In.x, false, In.y, In.z, true),                          \
      dotModel(In, 8, 0, 0, 1, 1))                                             \
  ROW((sudot8, true, In.x, false, In.y, In.z, false),                          \
      dotModel(In, 4, 1, 0, 1, 0))

static void checkIntegers() {
#define NAME(Call, Model) #Call,
#define CALL(Call, Model) unsigned(__builtin_amdgcn_##Call),
#define MIXED_CALL(Call, Model) unsigned(MIXED_SIGNS Call),
#define MODEL(Call, Model) unsigned(Model),
  constexpr const char *Names[] = {EVERYWHERE(NAME) OFF_AMD(NAME)};
  using Results = std::array<unsigned, std::size(Names)>;
  std::vector<Operands> Inputs = sampleOperands();
  auto Outputs = mapOnDevice<Results>(Inputs, [] __device__(Operands In) {
    return Results{EVERYWHERE(CALL) OFF_AMD(MIXED_CALL)};
  });
  size_t Rows = std::size(Names);
  if (isAmdDevice())
    Rows -= std::initializer_list<const char *>{OFF_AMD(NAME)}.size();
  for (size_t Row = 0; Row < Rows; ++Row) {
    Values Got, Want;
    for (size_t Index = 0; Index < Inputs.size(); ++Index) {
      Operands In = Inputs[Index];
      Got.push_back(Outputs[Index][Row]);
      Want.push_back(Results{EVERYWHERE(MODEL) OFF_AMD(MODEL)}[Row]);
    }
    expectEqual(Names[Row], Got, Want);
  }
}

#define REALS(ROW)                                                             \
  ROW(rcpf(x), 1 / x)                                                          \
  ROW(rcp(x), 1 / x)                                                           \
  ROW(sqrtf(x), sqrt(x))                                                       \
  ROW(sqrt(x), sqrt(x))                                                        \
  ROW(rsqf(x), 1 / sqrt(x))                                                    \
  ROW(rsq(x), 1 / sqrt(x))                                                     \
  ROW(exp2f(x), exp2(x))                                                       \
  ROW(logf(x), log2(x))                                                        \
  ROW(sinf(x), sin(2 * M_PI * x))                                              \
  ROW(cosf(x), cos(2 * M_PI * x))                                              \
  ROW(fmed3f(3, x, 1), std::clamp(x, 1.0, 3.0))                                \
  ROW(fmed3f(x, NAN, 2), std::min(x, 2.0))

static void checkReals() {
#define REAL_CALL(Call, Model) double(__builtin_amdgcn_##Call),
#define REAL_MODEL(Call, Model) Model,
  constexpr const char *Names[] = {REALS(NAME)};
  using Results = std::array<double, std::size(Names)>;
  std::vector<double> Inputs{0.03125, 0.25, 0.8125, 1, 1.5, 2.6875, 9.125};
  auto Outputs = mapOnDevice<Results>(
      Inputs, [] __device__(double x) { return Results{REALS(REAL_CALL)}; });
  for (size_t Index = 0; Index < Inputs.size(); ++Index) {
    double x = Inputs[Index];
    Results Want{REALS(REAL_MODEL)};
    for (size_t Row = 0; Row < Want.size(); ++Row)
      expectTrue(fabs(Outputs[Index][Row] - Want[Row]) <=
                     2e-6 * std::max(1.0, fabs(Want[Row])),
                 Names[Row], __LINE__);
  }
}

static void checkRemaindersByZero() {
  checkOnDevice(1, 1, [] __device__ {
    CHECK(opaque(77u) % opaque(0u) == 77 && opaque(77u) % opaque(10u) == 7);
    CHECK(opaque(-77) % opaque(0) == -77 && opaque(-77) % opaque(10) == -7);
    CHECK(opaque(-(1ll << 40)) % opaque(0ll) == -(1ll << 40));
  });
}

int main() {
  checkRemaindersByZero();
  checkIntegers();
  checkReals();
  return finish();
}
