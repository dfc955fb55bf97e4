// The functions of hipFFT that its others can express.
#include <hipfft/hipfft.h>

#include <algorithm>
#include <array>

static hipfftResult makePacked(hipfftHandle Handle,
                               std::array<long long, 3> Sizes, int Rank,
                               hipfftType Type, int Batch, size_t *WorkBytes) {
  return hipfftMakePlanMany64(Handle, Rank, Sizes.data(), nullptr, 1, 0,
                              nullptr, 1, 0, Type, Batch, WorkBytes);
}

hipfftResult hipfftMakePlan1d(hipfftHandle Handle, int X, hipfftType Type,
                              int Batch, size_t *WorkBytes) {
  return makePacked(Handle, {X}, 1, Type, Batch, WorkBytes);
}

hipfftResult hipfftMakePlan2d(hipfftHandle Handle, int X, int Y,
                              hipfftType Type, size_t *WorkBytes) {
  return makePacked(Handle, {X, Y}, 2, Type, 1, WorkBytes);
}

hipfftResult hipfftMakePlan3d(hipfftHandle Handle, int X, int Y, int Z,
                              hipfftType Type, size_t *WorkBytes) {
  return makePacked(Handle, {X, Y, Z}, 3, Type, 1, WorkBytes);
}

hipfftResult hipfftMakePlanMany(hipfftHandle Handle, int Rank, int *Sizes,
                                int *InEmbedding, int InStride, int InDistance,
                                int *OutEmbedding, int OutStride,
                                int OutDistance, hipfftType Type, int Batch,
                                size_t *WorkBytes) {
  long long Wide[3][3];
  auto Widen = [&](const int *From, long long *To) -> long long * {
    if (!From)
      return nullptr;
    std::copy_n(From, std::clamp(Rank, 0, 3), To);
    return To;
  };
  return hipfftMakePlanMany64(Handle, Rank, Widen(Sizes, Wide[0]),
                              Widen(InEmbedding, Wide[1]), InStride, InDistance,
                              Widen(OutEmbedding, Wide[2]), OutStride,
                              OutDistance, Type, Batch, WorkBytes);
}

template <class Maker, class... Types>
static hipfftResult createPlan(hipfftHandle *Result, Maker Make,
                               Types... Arguments) {
  size_t WorkBytes = 0;
  if (const hipfftResult Created = hipfftCreate(Result))
    return Created;
  const hipfftResult Made = Make(*Result, Arguments..., &WorkBytes);
  if (Made != HIPFFT_SUCCESS) {
    hipfftDestroy(*Result);
    *Result = nullptr;
  }
  return Made;
}

/// Makes a plan only to learn how much memory it would work in.
template <class Maker, class... Types>
static hipfftResult measurePlan(size_t *WorkBytes, Maker Make,
                                Types... Arguments) {
  hipfftHandle Trial = nullptr;
  hipfftResult Result = WorkBytes ? hipfftCreate(&Trial) : HIPFFT_INVALID_VALUE;
  if (Result == HIPFFT_SUCCESS)
    Result = hipfftSetAutoAllocation(Trial, 0);
  if (Result == HIPFFT_SUCCESS)
    Result = Make(Trial, Arguments..., WorkBytes);
  hipfftDestroy(Trial);
  return Result;
}

#define BARE(...) __VA_ARGS__
#define GET_SIZE(Kind, Parameters, ...)                                        \
  hipfftResult hipfftGetSize##Kind(hipfftHandle, BARE Parameters,              \
                                   size_t *WorkBytes) {                        \
    return measurePlan(WorkBytes, hipfftMakePlan##Kind, __VA_ARGS__);          \
  }
#define SHORTHANDS(Kind, Parameters, ...)                                      \
  hipfftResult hipfftPlan##Kind(hipfftHandle *Result, BARE Parameters) {       \
    return createPlan(Result, hipfftMakePlan##Kind, __VA_ARGS__);              \
  }                                                                            \
  hipfftResult hipfftEstimate##Kind(BARE Parameters, size_t *WorkBytes) {      \
    return measurePlan(WorkBytes, hipfftMakePlan##Kind, __VA_ARGS__);          \
  }                                                                            \
  GET_SIZE(Kind, Parameters, __VA_ARGS__)
#define MANY(Define, Kind, Size)                                               \
  Define(Kind,                                                                 \
         (int Rank, Size Sizes[], Size In[], Size InStride, Size InDistance,   \
          Size Out[], Size OutStride, Size OutDistance, hipfftType Type,       \
          Size Batch),                                                         \
         Rank, Sizes, In, InStride, InDistance, Out, OutStride, OutDistance,   \
         Type, Batch)
// clang-format off
SHORTHANDS(1d, (int X, hipfftType Type, int Batch), X, Type, Batch)
SHORTHANDS(2d, (int X, int Y, hipfftType Type), X, Y, Type)
SHORTHANDS(3d, (int X, int Y, int Z, hipfftType Type), X, Y, Z, Type)
MANY(SHORTHANDS, Many, int)
MANY(GET_SIZE, Many64, long long)
#undef MANY
#undef SHORTHANDS
#undef GET_SIZE
#undef BARE

hipfftResult hipfftGetProperty(hipfftLibraryPropertyType Which, int *Value) {
  // clang-format on
  constexpr int Parts[] = {hipfftVersionMajor, hipfftVersionMinor,
                           hipfftVersionPatch};
  if (!Value || unsigned(Which) > HIPFFT_PATCH_LEVEL)
    return HIPFFT_INVALID_VALUE;
  *Value = Parts[Which];
  return HIPFFT_SUCCESS;
}

hipfftResult hipfftGetVersion(int *Version) {
  if (!Version)
    return HIPFFT_INVALID_VALUE;
  *Version = hipfftVersionMajor * 10000 + hipfftVersionMinor * 100 +
             hipfftVersionPatch;
  return HIPFFT_SUCCESS;
}
