// Making generators and setting them up.
#include "libraries/hiprand/Generator.h"

#include <rocrand/rocrand_scrambled_sobol32_constants.h>
#include <rocrand/rocrand_scrambled_sobol64_constants.h>

using namespace hipshot::libraries;
using namespace hipshot::libraries::rng;

void *rng::findInRocm(const char *Symbol) {
  static const VendorLibrary Rocm("hiprand", {1});
  return Rocm.require(Symbol);
}

hiprandStatus_t rng::unsupported(const std::string &Feature) {
  sayUnsupported(Feature);
  return HIPRAND_STATUS_NOT_IMPLEMENTED;
}

static hiprandStatus_t create(const char *Symbol, hiprandGenerator_t *Result,
                              hiprandRngType_t Type, bool WritesToHost) {
  if (platform() == Platform::Amd)
    return forward(Symbol, Result, Type);
  if (!Result)
    return HIPRAND_STATUS_OUT_OF_RANGE;
  auto Make = [&](auto StartSource, Flavour Bits) {
    Generator Made = {StartSource, Bits, WritesToHost};
    if (Made.isQuasi() && !findSobolVectors(Bits == Flavour::Quasi64))
      return HIPRAND_STATUS_NOT_IMPLEMENTED;
    *Result =
        reinterpret_cast<hiprandGenerator_t>(new Generator(std::move(Made)));
    return HIPRAND_STATUS_SUCCESS;
  };
  switch (Type) {
  case HIPRAND_RNG_PSEUDO_DEFAULT:
  case HIPRAND_RNG_PSEUDO_XORWOW:
    return Make(startXorwow, Flavour::Plain);
  case HIPRAND_RNG_PSEUDO_MRG32K3A:
    return Make(startMrg32k3a, Flavour::Residue);
  case HIPRAND_RNG_PSEUDO_MTGP32:
    return Make(startMtgp32, Flavour::Plain);
  case HIPRAND_RNG_PSEUDO_PHILOX4_32_10:
    return Make(startPhilox, Flavour::Plain);
  case HIPRAND_RNG_QUASI_DEFAULT:
  case HIPRAND_RNG_QUASI_SOBOL32:
    return Make(startSobol32, Flavour::Quasi32);
  case HIPRAND_RNG_QUASI_SOBOL64:
    return Make(startSobol64, Flavour::Quasi64);
  // The tables that these need are only in rocRAND's binary.
  case HIPRAND_RNG_PSEUDO_MT19937:
    return unsupported("hipRAND's MT19937 generator");
  case HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32:
  case HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64:
    return unsupported("hipRAND's scrambled Sobol generator");
  default:
    return HIPRAND_STATUS_TYPE_ERROR;
  }
}

hiprandStatus_t hiprandCreateGenerator(hiprandGenerator_t *Result,
                                       hiprandRngType_t Type) {
  return create(__func__, Result, Type, /*WritesToHost=*/false);
}

hiprandStatus_t hiprandCreateGeneratorHost(hiprandGenerator_t *Result,
                                           hiprandRngType_t Type) {
  return create(__func__, Result, Type, /*WritesToHost=*/true);
}

hiprandStatus_t hiprandDestroyGenerator(hiprandGenerator_t Handle) {
  auto Destroy = [](Generator &Doomed) {
    delete &Doomed;
    return HIPRAND_STATUS_SUCCESS;
  };
  return withGenerator(__func__, Destroy, Handle);
}

hiprandStatus_t hiprandSetStream(hiprandGenerator_t Handle,
                                 hipStream_t Stream) {
  auto Set = [&](Generator &Found) {
    Found.Stream = Stream;
    return HIPRAND_STATUS_SUCCESS;
  };
  return withGenerator(__func__, Set, Handle, Stream);
}

static hiprandStatus_t restart(Generator &Changed) {
  Changed.Running.reset();
  return HIPRAND_STATUS_SUCCESS;
}

hiprandStatus_t hiprandSetPseudoRandomGeneratorSeed(hiprandGenerator_t Handle,
                                                    unsigned long long Seed) {
  auto Set = [&](Generator &Found) {
    if (Found.isQuasi())
      return HIPRAND_STATUS_SUCCESS;
    Found.From.Seed = Seed;
    return restart(Found);
  };
  return withGenerator(__func__, Set, Handle, Seed);
}

hiprandStatus_t hiprandSetGeneratorOffset(hiprandGenerator_t Handle,
                                          unsigned long long Offset) {
  auto Set = [&](Generator &Found) {
    if (Found.StartSource == startMtgp32)
      return HIPRAND_STATUS_TYPE_ERROR;
    Found.From.Offset = Offset;
    return restart(Found);
  };
  return withGenerator(__func__, Set, Handle, Offset);
}

hiprandStatus_t
hiprandSetQuasiRandomGeneratorDimensions(hiprandGenerator_t Handle,
                                         unsigned Dimensions) {
  auto Set = [&](Generator &Found) {
    if (!Found.isQuasi())
      return HIPRAND_STATUS_TYPE_ERROR;
    if (Dimensions == 0 || Dimensions > MostDimensions)
      return HIPRAND_STATUS_OUT_OF_RANGE;
    Found.From.Dimensions = Dimensions;
    return restart(Found);
  };
  return withGenerator(__func__, Set, Handle, Dimensions);
}

static bool takes(const Generator &Asked, hiprandOrdering_t Order) {
  if (Asked.isQuasi())
    return Order == HIPRAND_ORDERING_QUASI_DEFAULT;
  // The dynamic ordering lets the library choose for the device.
  return Order == HIPRAND_ORDERING_PSEUDO_BEST ||
         Order == HIPRAND_ORDERING_PSEUDO_DEFAULT ||
         Order == HIPRAND_ORDERING_PSEUDO_LEGACY ||
         (Order == HIPRAND_ORDERING_PSEUDO_DYNAMIC && !Asked.WritesToHost);
}

hiprandStatus_t hiprandSetGeneratorOrdering(hiprandGenerator_t Handle,
                                            hiprandOrdering_t Order) {
  auto Set = [&](Generator &Found) {
    return takes(Found, Order) ? restart(Found) : HIPRAND_STATUS_OUT_OF_RANGE;
  };
  return withGenerator(__func__, Set, Handle, Order);
}

hiprandStatus_t hiprandGenerateSeeds(hiprandGenerator_t Handle) {
  auto Prepare = [](Generator &Found) {
    return Found.start() ? HIPRAND_STATUS_SUCCESS
                         : HIPRAND_STATUS_INITIALIZATION_FAILED;
  };
  return withGenerator(__func__, Prepare, Handle);
}

template <class T> static hiprandStatus_t give(T *Result, T Value) {
  if (Result)
    *Result = Value;
  return Result ? HIPRAND_STATUS_SUCCESS : HIPRAND_STATUS_OUT_OF_RANGE;
}

hiprandStatus_t hiprandGetVersion(int *Version) {
  return platform() == Platform::Amd ? forward(__func__, Version)
                                     : give(Version, HIPRAND_VERSION);
}

template <class T>
static hiprandStatus_t getVectors(const char *Symbol, T **Result,
                                  hiprandDirectionVectorSet_t Set,
                                  hiprandDirectionVectorSet_t Unscrambled) {
  if (platform() == Platform::Amd)
    return forward(Symbol, Result, Set);
  if (Set != Unscrambled)
    return unsupported(Symbol);
  void *Found = findSobolVectors(Set == HIPRAND_DIRECTION_VECTORS_64_JOEKUO6);
  return Found ? give(Result, static_cast<T *>(Found))
               : HIPRAND_STATUS_NOT_IMPLEMENTED;
}

hiprandStatus_t
hiprandGetDirectionVectors32(hiprandDirectionVectors32_t **Result,
                             hiprandDirectionVectorSet_t Set) {
  return getVectors(__func__, Result, Set,
                    HIPRAND_DIRECTION_VECTORS_32_JOEKUO6);
}

hiprandStatus_t
hiprandGetDirectionVectors64(hiprandDirectionVectors64_t **Result,
                             hiprandDirectionVectorSet_t Set) {
  return getVectors(__func__, Result, Set,
                    HIPRAND_DIRECTION_VECTORS_64_JOEKUO6);
}

hiprandStatus_t hiprandGetScrambleConstants32(const unsigned **Result) {
  return give(Result, &h_scrambled_sobol32_constants[0]);
}

hiprandStatus_t
hiprandGetScrambleConstants64(const unsigned long long **Result) {
  return give(Result, &h_scrambled_sobol64_constants[0]);
}
