// Arithmetic and conversions with a chosen rounding give the bits that the
// host's hardware gives in that rounding mode, at the edges of the range too.
// LEVELS: 3
#include "on-device.h"

#include <array>
#include <cfenv>
#include <limits>
#include <random>

struct Operands {
  float Floats[3];
  double Doubles[3];
  long long Integer;
};

template <class Integer> static Integer saturated(double Value) {
  using Limits = std::numeric_limits<Integer>;
  double Whole = std::isnan(Value) ? 0 : std::nearbyint(Value);
  return Whole >= double(Limits::max()) ? Limits::max()
                                        : Integer(fmax(Whole, Limits::min()));
}

// ROW(intrinsic, its arguments, the host's expression).
// clang-format off
#define ARITHMETIC(Prefix, Fma, Data)                                          \
  ROW(Prefix##add, (Data[0], Data[1]), Data[0] + Data[1])                      \
  ROW(Prefix##sub, (Data[0], Data[1]), Data[0] - Data[1])                      \
  ROW(Prefix##mul, (Data[0], Data[1]), Data[0] * Data[1])                      \
  ROW(Prefix##div, (Data[0], Data[1]), Data[0] / Data[1])                      \
  ROW(Prefix##rcp, (Data[0]), 1 / Data[0])                                     \
  ROW(Prefix##sqrt, (Data[0]), std::sqrt(Data[0]))                             \
  ROW(Fma, (Data[0], Data[1], Data[2]), std::fma(Data[0], Data[1], Data[2]))
#define OPERATIONS                                                             \
  ARITHMETIC(__f, __fmaf, In.Floats)                                           \
  ARITHMETIC(__d, __fma, In.Doubles)                                           \
  ROW(__double2float, (In.Doubles[0]), float(In.Doubles[0]))                   \
  ROW(__int2float, (In.Integer), float(int(In.Integer)))                       \
  ROW(__uint2float, (In.Integer), float(unsigned(In.Integer)))                 \
  ROW(__ll2float, (In.Integer), float(In.Integer))                             \
  ROW(__ll2double, (In.Integer), double(In.Integer))                           \
  ROW(__ull2float, (In.Integer), float(Word(In.Integer)))                      \
  ROW(__float2int, (In.Floats[0]), saturated<int>(In.Floats[0]))               \
  ROW(__float2uint, (In.Floats[0]), saturated<unsigned>(In.Floats[0]))         \
  ROW(__double2ll, (fmax(In.Doubles[0], -1e300)),                              \
      saturated<long long>(fmax(In.Doubles[0], -1e300)))
// clang-format on

#define ROW(Name, ...) #Name,
constexpr const char *Names[] = {OPERATIONS};
#undef ROW

constexpr int Modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
using Results = std::array<std::array<Word, 4>, std::size(Names)>;

/// The bits of a value, the same for every NaN.
template <class Type> __host__ __device__ Word bits(Type Value) {
  return Value != Value ? ~Word(1) : toWord(Value);
}

template <class Type> static Type randomValue(std::mt19937_64 &Random) {
  using Limits = std::numeric_limits<Type>;
  const Type Edges[] = {0,
                        1,
                        3,
                        Limits::max(),
                        Limits::min(),
                        Limits::denorm_min(),
                        Limits::infinity(),
                        0x1p31};
  int Span = Random() % 2 ? 40 : Limits::max_exponent + Limits::digits;
  Type Size =
      Random() % 4 == 0
          ? Edges[Random() % std::size(Edges)]
          : std::ldexp(Type(Random()), int(Random() % (2 * Span)) - Span - 64);
  return Random() % 2 ? Size : -Size;
}

template <class Type>
static void randomize(Type (&Data)[3], std::mt19937_64 &Random) {
  for (Type &Value : Data)
    Value = randomValue<Type>(Random);
  if (Random() % 4 == 0)
    Data[2] = -Data[0] * Data[1];
}

/// The operands are volatile so that the arithmetic stays inside its mode.
static Results onHost(const volatile Operands &In) {
  Results Out;
  for (int Mode = 0; Mode < 4; ++Mode) {
    auto *Next = Out.begin();
    std::fesetround(Modes[Mode]);
#define ROW(Name, Arguments, Host)                                             \
  static_cast<volatile Word &>((*Next++)[Mode]) = bits(Host);
    OPERATIONS
#undef ROW
  }
  std::fesetround(FE_TONEAREST);
  return Out;
}

int main() {
  std::mt19937_64 Random(7);
  std::vector<Operands> Inputs(20000);
  for (Operands &In : Inputs) {
    randomize(In.Floats, Random);
    randomize(In.Doubles, Random);
    In.Integer = static_cast<long long>(Random()) >> Random() % 64;
  }

  auto Got = mapOnDevice<Results>(Inputs, [] __device__(Operands In) {
#define ROW(Name, Arguments, Host)                                             \
  {bits(Name##_rn Arguments), bits(Name##_rz Arguments),                       \
   bits(Name##_ru Arguments), bits(Name##_rd Arguments)},
    return Results{{OPERATIONS}};
#undef ROW
  });

  for (size_t Index = 0; Index < Inputs.size() && failures < 10; ++Index) {
    Results Want = onHost(Inputs[Index]);
    for (size_t Row = 0; Row < Want.size(); ++Row)
      if (Got[Index][Row] != Want[Row])
        expectEqual<Word>(Names[Row] + (" of input " + std::to_string(Index)),
                          {Got[Index][Row].begin(), Got[Index][Row].end()},
                          {Want[Row].begin(), Want[Row].end()});
  }
  return finish();
}
