// Turns a generator's bits into each distribution's values, with the functions
// of rocRAND's device headers.
#include "libraries/common/StreamWork.h"
#include "libraries/hiprand/Generator.h"
#include "libraries/hiprand/Poisson.h"

#include <rocrand/rocrand_kernel.h>

#include <cstring>
#include <optional>

using namespace hipshot::libraries;
using namespace hipshot::libraries::rng;
namespace convert = rocrand_device::detail;

namespace {

using Words = const uint32_t *;
using Mrg = rocrand_state_mrg32k3a;

/// One call's output.
template <class T> struct Output {
  /// Draw turns WordCount words into an array of values.
  template <class Function>
  hiprandStatus_t fill(size_t WordCount, Function Draw) const {
    constexpr size_t Width = std::tuple_size_v<decltype(Draw(nullptr))>;
    std::vector<T> Values;
    bool Written = true;
    auto Take = [&](size_t First, size_t Taken, Words Next) {
      Values.resize(Taken + Width);
      for (size_t Done = 0; Done < Taken; Done += Width, Next += WordCount)
        std::ranges::copy(Draw(Next), &Values[Done]);
      if (From.WritesToHost)
        std::copy_n(Values.begin(), Taken, Base + First);
      else if (Written)
        Written =
            !hipMemcpyWithStream(Base + First, Values.data(), Taken * sizeof(T),
                                 hipMemcpyHostToDevice, From.Stream);
    };
    From.Running->deal({WordCount, Width, Count,
                        reinterpret_cast<uintptr_t>(Base) / sizeof(T)},
                       Take);
    return Written ? HIPRAND_STATUS_SUCCESS : HIPRAND_STATUS_LAUNCH_FAILURE;
  }

  /// Draw turns 32 even bits, or a whole coordinate, into one value.
  template <class Function> hiprandStatus_t fillSingly(Function Draw) const {
    if (From.Bits == Flavour::Quasi64)
      return fill(2, [&](Words In) {
        return std::array{T(Draw(In[0] | (In[1] + 0ULL) << 32))};
      });
    return fill(1, [&](Words In) { return std::array{T(Draw(even(In)))}; });
  }

  unsigned even(Words In) const {
    return isResidue() ? convert::mrg_uniform_distribution_uint<Mrg>(*In) : *In;
  }
  bool isResidue() const { return From.Bits == Flavour::Residue; }

  Generator &From;
  T *Base;
  size_t Count;
};

template <class Part, class Bits> Part topOf(Bits Whole) {
  return Part(Whole >>
              8 * (sizeof(Bits) - std::min(sizeof(Bits), sizeof(Part))));
}

template <class T> hiprandStatus_t fillBits(const Output<T> &To) {
  if (sizeof(T) == 8 && To.From.Bits != Flavour::Quasi64)
    return HIPRAND_STATUS_TYPE_ERROR;
  if constexpr (sizeof(T) < 4)
    if (!To.From.isQuasi())
      return To.fill(1, [&](Words In) {
        return std::bit_cast<std::array<T, 4 / sizeof(T)>>(To.even(In));
      });
  return To.fillSingly([](auto Bits) { return topOf<T>(Bits); });
}

hiprandStatus_t fillUniform(const Output<float> &To) {
  if (To.isResidue())
    return To.fill(1, [](Words In) {
      return std::array{convert::mrg_uniform_distribution<Mrg>(*In)};
    });
  return To.fillSingly(
      [](auto Bits) { return convert::uniform_distribution(Bits); });
}

hiprandStatus_t fillUniform(const Output<double> &To) {
  if (To.From.isQuasi())
    return To.fillSingly(
        [](auto Bits) { return convert::uniform_distribution_double(Bits); });
  return To.fill(To.isResidue() ? 1 : 2, [&](Words In) {
    return std::array{To.isResidue()
                          ? convert::mrg_uniform_distribution_double<Mrg>(*In)
                          : convert::uniform_distribution_double(In[0], In[1])};
  });
}

hiprandStatus_t fillUniform(const Output<half> &To) {
  const auto Draw = convert::uniform_distribution_half;
  if (To.From.isQuasi())
    return To.fillSingly(
        [&](auto Bits) { return Draw(topOf<uint16_t>(Bits)); });
  return To.fill(1, [&](Words In) {
    return std::array{Draw(To.even(In) & 0xffff), Draw(To.even(In) >> 16)};
  });
}

/// Shape turns a standard normal number into a value.
template <class T, class Function>
hiprandStatus_t fillNormal(const Output<T> &To, Function Shape) {
  constexpr bool IsDouble = std::is_same_v<T, double>;
  if (To.From.isQuasi())
    return To.fillSingly([&](auto Bits) {
      if constexpr (IsDouble)
        return Shape(convert::normal_distribution_double(Bits));
      else
        return Shape(convert::normal_distribution(Bits));
    });
  auto Both = [&](auto Pair) {
    return std::array{T(Shape(Pair.x)), T(Shape(Pair.y))};
  };
  const bool IsResidue = To.isResidue();
  if constexpr (IsDouble)
    return To.fill(IsResidue ? 2 : 4, [&](Words In) {
      return Both(IsResidue ? convert::mrg_normal_distribution_double2<Mrg>(
                                  In[0], In[1])
                            : convert::normal_distribution_double2(
                                  uint4(In[0], In[1], In[2], In[3])));
    });
  else if constexpr (std::is_same_v<T, float>)
    return To.fill(2, [&](Words In) {
      return Both(IsResidue
                      ? convert::mrg_normal_distribution2<Mrg>(In[0], In[1])
                      : convert::normal_distribution2(In[0], In[1]));
    });
  else
    return To.fill(1, [&](Words In) {
      return Both(__half22float2(
          IsResidue ? convert::mrg_normal_distribution_half2<Mrg>(*In)
                    : convert::normal_distribution_half2(*In)));
    });
}

template <bool IsLog, class T>
hiprandStatus_t fillScaled(const Output<T> &To, T Mean, T Deviation) {
  return fillNormal(To, [=](auto Standard) {
    using Real = decltype(Standard);
    const Real Value = Real(Mean) + Standard * Real(Deviation);
    return IsLog ? std::exp(Value) : Value;
  });
}

hiprandStatus_t fillPoisson(const Output<unsigned> &To, double Mean) {
  if (!(Mean > 0))
    return HIPRAND_STATUS_OUT_OF_RANGE;
  if (Mean > convert::lambda_threshold_huge)
    return To.fillSingly([&](auto Bits) {
      return std::round(
          std::sqrt(Mean) * convert::normal_distribution_double(Bits) + Mean);
    });
  PoissonTables Tables(Mean);
  return To.fillSingly([&, View = Tables.view()](auto Bits) {
    return To.From.isQuasi() ? convert::discrete_cdf(Bits, View)
                             : convert::discrete_alias(Bits, View);
  });
}

/// A whole call, in which Fill gets the output and the further parameters.
template <class T, class... Types>
hiprandStatus_t generate(
    const char *Symbol,
    std::type_identity_t<hiprandStatus_t (*)(const Output<T> &, Types...)> Fill,
    hiprandGenerator_t Handle, T *Base, size_t Count, Types... Parameters) {
  auto Run = [&](Generator &Found) {
    if (Count % Found.From.Dimensions != 0)
      return HIPRAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (!Found.start())
      return HIPRAND_STATUS_INITIALIZATION_FAILED;
    std::optional<TracedCall> Traced;
    if (!Found.WritesToHost) {
      // A graph would copy from a buffer that is long gone.
      if (isCapturing(Found.Stream))
        return unsupported(std::string("capturing ") + Symbol);
      Traced.emplace(Found.Stream, Symbol);
    }
    return Fill({Found, Base, Base ? Count : 0}, Parameters...);
  };
  return withGenerator(Symbol, Run, Handle, Base, Count, Parameters...);
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define PLAIN(Name, T, Fill)                                                   \
  hiprandStatus_t hiprandGenerate##Name(hiprandGenerator_t Handle, T *Base,    \
                                        size_t Count) {                        \
    return generate<T>(__func__, Fill, Handle, Base, Count);                   \
  }
#define SCALED(Name, T, IsLog)                                                 \
  hiprandStatus_t hiprandGenerate##Name(hiprandGenerator_t Handle, T *Base,    \
                                        size_t Count, T Mean, T Deviation) {   \
    return generate<T, T, T>(__func__, fillScaled<IsLog, T>, Handle, Base,     \
                             Count, Mean, Deviation);                          \
  }
#define REAL(Suffix, T)                                                        \
  PLAIN(Uniform##Suffix, T, fillUniform)                                       \
  SCALED(Normal##Suffix, T, false) SCALED(LogNormal##Suffix, T, true)
// NOLINTEND(bugprone-macro-parentheses)
PLAIN(, unsigned, fillBits)
PLAIN(Char, unsigned char, fillBits)
PLAIN(Short, unsigned short, fillBits)
PLAIN(LongLong, unsigned long long, fillBits)
REAL(, float)
REAL(Double, double)
REAL(Half, half)
#undef REAL
#undef SCALED
#undef PLAIN

hiprandStatus_t hiprandGeneratePoisson(hiprandGenerator_t Handle,
                                       unsigned *Base, size_t Count,
                                       double Mean) {
  return generate<unsigned, double>(__func__, fillPoisson, Handle, Base, Count,
                                    Mean);
}

/// The description and its tables are one block of the device's memory.
hiprandStatus_t
hiprandCreatePoissonDistribution(double Mean,
                                 hiprandDiscreteDistribution_t *Result) {
  if (platform() == Platform::Amd)
    return forward(__func__, Mean, Result);
  if (!Result || !(Mean > 0 && Mean < 4e9))
    return HIPRAND_STATUS_OUT_OF_RANGE;
  PoissonTables Tables(Mean);
  rocrand_discrete_distribution_st View = Tables.view();
  std::vector<char> Image(sizeof View +
                          View.size * (2 * sizeof(double) + sizeof(unsigned)));
  char *Block = nullptr;
  if (hipMalloc(&Block, Image.size()) != hipSuccess)
    return HIPRAND_STATUS_ALLOCATION_FAILED;
  size_t End = sizeof View;
  auto Move = [&]<class T>(T *&Table) {
    std::memcpy(&Image[End], Table, View.size * sizeof(T));
    Table = reinterpret_cast<T *>(Block + End);
    End += View.size * sizeof(T);
  };
  Move(View.probability);
  Move(View.cdf);
  Move(View.alias);
  std::memcpy(Image.data(), &View, sizeof View);
  if (hipMemcpy(Block, Image.data(), End, hipMemcpyHostToDevice)) {
    (void)hipFree(Block);
    return HIPRAND_STATUS_INTERNAL_ERROR;
  }
  *Result = reinterpret_cast<hiprandDiscreteDistribution_t>(Block);
  return HIPRAND_STATUS_SUCCESS;
}

hiprandStatus_t
hiprandDestroyDistribution(hiprandDiscreteDistribution_t Doomed) {
  if (platform() == Platform::Amd)
    return forward(__func__, Doomed);
  return Doomed && hipFree(Doomed) == hipSuccess ? HIPRAND_STATUS_SUCCESS
                                                 : HIPRAND_STATUS_OUT_OF_RANGE;
}
