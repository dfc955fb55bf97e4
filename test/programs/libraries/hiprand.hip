// hipRAND's host API against the numbers of AMD's own library. The digests are
// what this program finds with the host generators of rocRAND 6.4.3.
// REQUIRES: hiprand
// FLAGS: -lhiprand
// LEVELS: 1
// UNSANITIZED: the library is not instrumented
#include "matrices.h"

#include <hiprand/hiprand.h>
#include <hiprand/hiprand_kernel.h>

#define OK(...) EXPECT((__VA_ARGS__) == HIPRAND_STATUS_SUCCESS)
#define REFUSED(Status, ...) EXPECT((__VA_ARGS__) == HIPRAND_STATUS_##Status)

struct Expected {
  hiprandRngType_t Type;
  /// Of the integers, and of the doubles, floats and halves.
  Word Hash;
  double Sums[3];
};

constexpr Expected Digests[] = {{HIPRAND_RNG_PSEUDO_XORWOW,
                                 0x1bfb7e20f0aa1b0d,
                                 {17.52840974, -5.42370, 2.426}},
                                {HIPRAND_RNG_PSEUDO_MRG32K3A,
                                 0xd1ce6f65660a7534,
                                 {0.04215039, -1.32169, 29.979}},
                                {HIPRAND_RNG_PSEUDO_MTGP32,
                                 0xd127a576c16af3cf,
                                 {22.84158141, -18.73859, 22.519}},
                                {HIPRAND_RNG_PSEUDO_PHILOX4_32_10,
                                 0x65f415c1e4a14b6c,
                                 {10.65209030, -20.82277, -95.852}},
                                {HIPRAND_RNG_QUASI_SOBOL32,
                                 0x4bda4b55fef70dc8,
                                 {8.63830153, -34.59119, 57.462}},
                                {HIPRAND_RNG_QUASI_SOBOL64,
                                 0x7a84a15d1bb3133f,
                                 {-22.22547136, 11.23620, -32.136}}};

/// Draws from one generator, and digests all that it gives.
class Sampler {
public:
  Sampler(hiprandRngType_t Type, bool OnHost) : OnHost(OnHost) {
    OK((OnHost ? hiprandCreateGeneratorHost : hiprandCreateGenerator)(&Made,
                                                                      Type));
  }
  Sampler(const Sampler &) = delete;
  ~Sampler() { OK(hiprandDestroyGenerator(Made)); }

  /// Into an output that is Shift elements past an aligned address.
  template <class T, class... Types>
  void drawOnce(hiprandStatus_t (*Generate)(hiprandGenerator_t, T *, size_t,
                                            Types...),
                size_t Count, size_t Shift, Types... Parameters) {
    std::vector<T> Got(Shift + Count + 1, T(7));
    if (OnHost) {
      OK(Generate(Made, Got.data() + Shift, Count, Parameters...));
    } else {
      const DeviceArray<T> Output(Got);
      OK(Generate(Made, Output.get() + Shift, Count, Parameters...));
      Got = Output.read();
    }
    EXPECT(Got.back() == T(7) && (Shift == 0 || Got[Shift - 1] == T(7)));
    for (size_t Index = 0; Index != Count; ++Index)
      if constexpr (std::is_integral_v<T>)
        Hash = Hash * 1000003 + Got[Shift + Index];
      else
        Sums[sizeof(T) == 8   ? 0
             : sizeof(T) == 4 ? 1
                              : 2] +=
            double(Got[Shift + Index]) * std::sin(double(++Drawn));
  }

  template <class Function, class... Types>
  void draw(Function Generate, Types... Parameters) {
    for (auto [Count, Shift] : {std::pair{12, 0}, {603, 1}, {3, 0}, {6, 3}})
      drawOnce(Generate, Count, Shift, Parameters...);
  }

  hiprandGenerator_t Made = nullptr;
  Word Hash = 0;
  double Sums[3] = {};

private:
  bool OnHost;
  size_t Drawn = 0;
};

static void checkSequence(const Expected &Want, bool OnHost) {
  Sampler From(Want.Type, OnHost);
  From.draw(hiprandGenerate);
  if (Want.Type < HIPRAND_RNG_QUASI_DEFAULT)
    OK(hiprandSetPseudoRandomGeneratorSeed(From.Made, 0x123456789));
  else
    OK(hiprandSetQuasiRandomGeneratorDimensions(From.Made, 3));
  if (Want.Type != HIPRAND_RNG_PSEUDO_MTGP32)
    OK(hiprandSetGeneratorOffset(From.Made, 3 * 131072 - 5));
  if (Want.Type == HIPRAND_RNG_QUASI_SOBOL64)
    From.draw(hiprandGenerateLongLong);
  From.draw(hiprandGenerateChar);
  From.draw(hiprandGenerateShort);
  From.draw(hiprandGenerateUniform);
  From.draw(hiprandGenerateUniformDouble);
  From.draw(hiprandGenerateUniformHalf);
  for (auto Generate : {hiprandGenerateNormal, hiprandGenerateLogNormal})
    From.draw(Generate, 1.0F, 0.5F);
  for (auto Generate :
       {hiprandGenerateNormalDouble, hiprandGenerateLogNormalDouble})
    From.draw(Generate, 1.0, 0.5);
  for (auto Generate :
       {hiprandGenerateNormalHalf, hiprandGenerateLogNormalHalf})
    From.draw(Generate, half(1), half(0.5));
  for (double Mean : {0.25, 37.5, 3999.0, 1e5})
    From.draw(hiprandGeneratePoisson, Mean);
  // More values than rocRAND has threads.
  From.drawOnce(hiprandGenerateShort, 2'200'002, 3);
  From.draw(hiprandGenerate);

  // An AMD GPU rounds the functions behind the normal numbers in its own way.
  const double Slack = isAmd() ? 100 : 1, Tolerances[] = {1e-6, 1e-3, 0.03};
  bool Agrees = From.Hash == Want.Hash;
  for (int Kind = 0; Kind != 3; ++Kind)
    Agrees &=
        std::abs(From.Sums[Kind] - Want.Sums[Kind]) < Slack * Tolerances[Kind];
  if (!Agrees)
    std::printf("type %d gives %#llx, {%.8f, %.5f, %.3f}\n", Want.Type,
                From.Hash, From.Sums[0], From.Sums[1], From.Sums[2]);
  EXPECT(Agrees);
}

static void checkBadArguments() {
  const Sampler From(HIPRAND_RNG_PSEUDO_MTGP32, /*OnHost=*/true);
  unsigned Narrow = 0;
  unsigned long long Wide = 0;
  REFUSED(NOT_INITIALIZED, hiprandGenerate(nullptr, &Narrow, 1));
  REFUSED(TYPE_ERROR, hiprandGenerateLongLong(From.Made, &Wide, 1));
  REFUSED(TYPE_ERROR, hiprandSetGeneratorOffset(From.Made, 1));
  REFUSED(TYPE_ERROR, hiprandSetQuasiRandomGeneratorDimensions(From.Made, 2));
  REFUSED(OUT_OF_RANGE, hiprandGeneratePoisson(From.Made, &Narrow, 1, 0));
  for (auto Order :
       {HIPRAND_ORDERING_PSEUDO_SEEDED, HIPRAND_ORDERING_PSEUDO_DYNAMIC,
        HIPRAND_ORDERING_QUASI_DEFAULT})
    REFUSED(OUT_OF_RANGE, hiprandSetGeneratorOrdering(From.Made, Order));
  OK(hiprandSetGeneratorOrdering(From.Made, HIPRAND_ORDERING_PSEUDO_BEST));
}

__global__ void drawDiscrete(hiprandDiscreteDistribution_t From, unsigned *To) {
  hiprandStatePhilox4_32_10_t State;
  hiprand_init(5, 0, threadIdx.x, &State);
  To[threadIdx.x] = hiprand_discrete(&State, From);
}

/// A kernel that draws from the tables gets what the generator gives.
static void checkDistribution() {
  constexpr size_t Count = 64;
  const Sampler From(HIPRAND_RNG_PSEUDO_PHILOX4_32_10, /*OnHost=*/false);
  const DeviceArray<unsigned> Got(Count), Want(Count);
  hiprandDiscreteDistribution_t Tables = nullptr;
  REFUSED(OUT_OF_RANGE, hiprandCreatePoissonDistribution(-1, &Tables));
  OK(hiprandCreatePoissonDistribution(90, &Tables));
  drawDiscrete<<<1, Count>>>(Tables, Got.get());
  OK(hiprandSetPseudoRandomGeneratorSeed(From.Made, 5));
  OK(hiprandGeneratePoisson(From.Made, Want.get(), Count, 90));
  expectEqual("from the tables", Got.read(), Want.read());
  OK(hiprandDestroyDistribution(Tables));
}

int main() {
  hiprandGenerator_t Made = nullptr;
  for (const Expected &Each : Digests)
    if (Each.Type > HIPRAND_RNG_QUASI_DEFAULT && isOpenCl())
      REFUSED(NOT_IMPLEMENTED, hiprandCreateGenerator(&Made, Each.Type));
    else
      for (bool OnHost : {true, false})
        checkSequence(Each, OnHost);
  if (!isAmd())
    REFUSED(NOT_IMPLEMENTED,
            hiprandCreateGenerator(&Made, HIPRAND_RNG_PSEUDO_MT19937));
  checkBadArguments();
  checkDistribution();
  return finish();
}
