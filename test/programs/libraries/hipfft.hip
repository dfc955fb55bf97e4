// hipFFT against the definition of the transform.
// REQUIRES: hipfft
// FLAGS: -lhipfft
// LEVELS: 1
// UNSANITIZED: the library is linked to the ordinary runtime
#include "matrices.h"

#include <hipfft/hipfftXt.h>

#define OK(...) EXPECT((__VA_ARGS__) == HIPFFT_SUCCESS)

/// Sizes in three dimensions, of which the first ones may be 1.
using Shape = std::array<int, 3>;
constexpr int Batch = 2;

/// Where a plan finds the elements of one side.
struct Places {
  Shape Held;
  int Stride = 1, Gap = 0;

  int distance() const { return Held[0] * Held[1] * Held[2] * Stride + Gap; }
  int operator()(int Problem, Shape At) const {
    return Problem * distance() +
           ((At[0] * Held[1] + At[1]) * Held[2] + At[2]) * Stride;
  }
};

template <class Visitor> static void forEach(Shape Sizes, Visitor Visit) {
  for (int Problem = 0; Problem != Batch; ++Problem)
    for (int Index = 0; Index != Sizes[0] * Sizes[1] * Sizes[2]; ++Index)
      Visit(Problem, Shape{Index / Sizes[2] / Sizes[1],
                           Index / Sizes[2] % Sizes[1], Index % Sizes[2]});
}

static hipfftHandle makePlan(int Rank, Shape Sizes, Places In, Places Out,
                             hipfftType Type) {
  hipfftHandle Plan = nullptr;
  const int First = 3 - Rank;
  const bool IsPacked = In.Stride == 1;
  OK(hipfftPlanMany(&Plan, Rank, &Sizes[First],
                    IsPacked ? nullptr : &In.Held[First], In.Stride,
                    In.distance(), IsPacked ? nullptr : &Out.Held[First],
                    Out.Stride, Out.distance(), Type, Batch));
  return Plan;
}

template <class T>
static void execute(hipfftHandle Plan, bool IsForward, void *Signal,
                    void *Spectrum) {
  void *In = IsForward ? Signal : Spectrum,
       *Out = IsForward ? Spectrum : Signal;
  const int Direction = IsForward ? HIPFFT_FORWARD : HIPFFT_BACKWARD;
  auto *Singles = static_cast<float2 *>(Spectrum);
  auto *Doubles = static_cast<double2 *>(Spectrum);
  if constexpr (std::is_same_v<T, float>)
    OK(IsForward ? hipfftExecR2C(Plan, static_cast<T *>(In), Singles)
                 : hipfftExecC2R(Plan, Singles, static_cast<T *>(Out)));
  else if constexpr (std::is_same_v<T, double>)
    OK(IsForward ? hipfftExecD2Z(Plan, static_cast<T *>(In), Doubles)
                 : hipfftExecZ2D(Plan, Doubles, static_cast<T *>(Out)));
  else if constexpr (sizeof(T) == sizeof(float2))
    OK(hipfftExecC2C(Plan, static_cast<float2 *>(In),
                     static_cast<float2 *>(Out), Direction));
  else
    OK(hipfftExecZ2Z(Plan, static_cast<double2 *>(In),
                     static_cast<double2 *>(Out), Direction));
  OK(hipfftDestroy(Plan));
}

enum class Arrangement { Packed, InPlace, Spread };

/// Forwards against the definition, and then back.
template <class T>
static void check(hipfftType There, hipfftType Back, int Rank, Shape Sizes,
                  Arrangement How) {
  using Complex = std::complex<decltype(std::abs(T()))>;
  const Shape Kept = {Sizes[0], Sizes[1],
                      IsComplex<T> ? Sizes[2] : Sizes[2] / 2 + 1};
  Places Signal = {Sizes}, Spectrum = {Kept};
  if (How == Arrangement::InPlace && !IsComplex<T>)
    Signal.Held[2] = 2 * Kept[2];
  if (How == Arrangement::Spread) {
    Signal = {{Sizes[0], Sizes[1] + (Rank == 3), Sizes[2] + 2}, 2, 4};
    Spectrum = {{Kept[0], Kept[1] + (Rank == 3), Kept[2] + 1}, 3, 1};
  }
  Matrices<T> Given(Signal.distance() * Batch, 1);
  Matrices<Complex> Result(Spectrum.distance() * Batch, 1);
  void *Out = Result.get();
  if (How == Arrangement::InPlace)
    Out = Given.get();

  execute<T>(makePlan(Rank, Sizes, Signal, Spectrum, There), true, Given.get(),
             Out);
  std::vector<Complex> Got(Result.Rows);
  HIP_OK(hipMemcpy(Got.data(), Out, Got.size() * sizeof(Complex),
                   hipMemcpyDeviceToHost));
  double Error = 0;
  forEach(Kept, [&](int Problem, Shape Frequency) {
    Number Sum;
    forEach(Sizes, [&](int Other, Shape At) {
      double Turns = 0;
      for (int Axis = 0; Axis != 3; ++Axis)
        Turns += 1.0 * Frequency[Axis] * At[Axis] / Sizes[Axis];
      if (Other == Problem)
        Sum +=
            Given(Signal(Problem, At), 0) * std::polar(1.0, -2 * M_PI * Turns);
    });
    Error += std::abs(Sum - widened(Got[Spectrum(Problem, Frequency)]));
  });

  execute<T>(makePlan(Rank, Sizes, Spectrum, Signal, Back), false, Given.get(),
             Out);
  std::vector<Number> Before;
  forEach(Sizes, [&](int Problem, Shape At) {
    Before.push_back(Given(Signal(Problem, At), 0));
  });
  Given.download();
  size_t Next = 0;
  forEach(Sizes, [&](int Problem, Shape At) {
    Error += std::abs(Given(Signal(Problem, At), 0) -
                      Before[Next++] * (1.0 * Before.size() / Batch));
  });
  EXPECT(Error < (sizeof(Complex) == sizeof(float2) ? 0.02 : 1e-9));
}

static void checkExtensions() {
  const DeviceArray<double> Signal({1, 2, 3, 4}), Spectrum(6);
  long long Size = 4;
  size_t Bytes = 0;
  hipfftHandle Plan = nullptr;
  OK(hipfftCreate(&Plan));
  OK(hipfftXtMakePlanMany(Plan, 1, &Size, nullptr, 1, 0, HIP_R_64F, nullptr, 1,
                          0, HIP_C_64F, 1, &Bytes, HIP_C_64F));
  OK(hipfftXtExec(Plan, Signal.get(), Spectrum.get(), 0));
  const std::vector<double> Got = Spectrum.read(), Want = {10, 0, -2, 2, -2, 0};
  for (size_t Index = 0; Index != Want.size(); ++Index)
    EXPECT(std::abs(Got[Index] - Want[Index]) < 1e-12);
  if (!isAmd())
    EXPECT(hipfftXtClearCallback(Plan, HIPFFT_CB_LD_REAL_DOUBLE) ==
           HIPFFT_NOT_SUPPORTED);
  OK(hipfftDestroy(Plan));
}

static void checkBadArguments() {
  hipfftHandle Plan = nullptr;
  DeviceArray<float2> Data(4);
  size_t Bytes = 0;
  EXPECT(hipfftPlan1d(&Plan, -1, HIPFFT_C2C, 1) == HIPFFT_INVALID_SIZE);
  EXPECT(hipfftPlan2d(&Plan, 2, 2, hipfftType(1)) == HIPFFT_INVALID_TYPE);
  EXPECT(hipfftExecC2C(nullptr, Data.get(), Data.get(), HIPFFT_FORWARD) ==
         HIPFFT_INVALID_PLAN);
  OK(hipfftEstimate3d(2, 2, 2, HIPFFT_C2C, &Bytes));
  OK(hipfftPlan1d(&Plan, 4, HIPFFT_C2C, 1));
  EXPECT(hipfftExecC2C(Plan, nullptr, Data.get(), HIPFFT_FORWARD) ==
         HIPFFT_INVALID_VALUE);
  EXPECT(hipfftExecC2R(Plan, Data.get(), &Data.get()->x) ==
         HIPFFT_INVALID_TYPE);
  OK(hipfftDestroy(Plan));
}

int main() {
  if (hipfftHandle Plan; !hasLibraries()) {
    EXPECT(hipfftCreate(&Plan) == HIPFFT_SETUP_FAILED);
    return finish();
  }
  const std::pair<int, Shape> Problems[] = {
      {1, {1, 1, 1}}, {1, {1, 1, 14}}, {2, {1, 6, 5}}, {3, {3, 5, 4}}};
  for (auto [Rank, Sizes] : Problems) {
    for (Arrangement How :
         {Arrangement::Packed, Arrangement::InPlace, Arrangement::Spread}) {
      check<float>(HIPFFT_R2C, HIPFFT_C2R, Rank, Sizes, How);
      check<double>(HIPFFT_D2Z, HIPFFT_Z2D, Rank, Sizes, How);
      check<std::complex<float>>(HIPFFT_C2C, HIPFFT_C2C, Rank, Sizes, How);
      check<std::complex<double>>(HIPFFT_Z2Z, HIPFFT_Z2Z, Rank, Sizes, How);
    }
  }
  checkExtensions();
  checkBadArguments();
  return finish();
}
