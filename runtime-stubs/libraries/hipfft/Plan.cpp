// The functions that reach a plan. Shorthands.cpp builds the others on them.
#include "libraries/hipfft/Plan.h"

#include "libraries/common/Platform.h"
#include "libraries/common/StreamWork.h"

#include <algorithm>

using namespace hipshot::libraries;
using namespace hipshot::libraries::fft;

void *fft::findInRocm(const char *Symbol) {
  static const VendorLibrary Rocm("hipfft", {0});
  return Rocm.require(Symbol);
}

/// A whole call: on AMD it is passed on, and elsewhere Body gets the plan.
template <class Function, class... Types>
static hipfftResult withPlan(const char *Symbol, Function Body,
                             hipfftHandle Handle, Types... Arguments) {
  if (platform() == Platform::Amd)
    return forward(Symbol, Handle, Arguments...);
  return Handle ? Body(*reinterpret_cast<Plan *>(Handle)) : HIPFFT_INVALID_PLAN;
}

hipfftResult hipfftCreate(hipfftHandle *Result) {
  if (platform() == Platform::Amd)
    return forward(__func__, Result);
  if (!Result)
    return HIPFFT_INVALID_VALUE;
  std::unique_ptr<Plan> Made;
  if (platform() == Platform::Nvidia)
    Made = createCufftPlan();
  else if (platform() == Platform::Cpu)
    Made = createKissPlan();
  else
    sayNoDevice("hipFFT");
  *Result = reinterpret_cast<hipfftHandle>(Made.release());
  return *Result ? HIPFFT_SUCCESS : HIPFFT_SETUP_FAILED;
}

hipfftResult hipfftDestroy(hipfftHandle Handle) {
  auto Destroy = [](Plan &Doomed) {
    delete &Doomed;
    return HIPFFT_SUCCESS;
  };
  return Handle ? withPlan(__func__, Destroy, Handle) : HIPFFT_SUCCESS;
}

static hipfftResult check(const Transform &Wanted) {
  if (std::ranges::find(Kinds, Wanted.Type, &Kind::Type) == std::end(Kinds))
    return HIPFFT_INVALID_TYPE;
  long long Elements = 1;
  for (long long Size : Wanted.Sizes)
    if (Size < 1 || __builtin_mul_overflow(Elements, Size, &Elements))
      return HIPFFT_INVALID_SIZE;
  if (Wanted.Batch < 1)
    return HIPFFT_INVALID_SIZE;
  for (const Layout &Each : {Wanted.In, Wanted.Out})
    if (!Each.Embedding.empty() &&
        (Each.Stride < 1 || Each.Distance < 0 ||
         std::any_of(
             Each.Embedding.begin() + 1, Each.Embedding.end(),
             [](long long Size) { return Size < 1; })))
      return HIPFFT_INVALID_VALUE;
  return HIPFFT_SUCCESS;
}

hipfftResult hipfftMakePlanMany64(hipfftHandle Handle, int Rank,
                                  long long *Sizes, long long *InEmbedding,
                                  long long InStride, long long InDistance,
                                  long long *OutEmbedding, long long OutStride,
                                  long long OutDistance, hipfftType Type,
                                  long long Batch, size_t *WorkBytes) {
  auto Prepare = [&](Plan &Made) {
    if (Rank < 1 || Rank > 3 || !Sizes)
      return HIPFFT_INVALID_VALUE;
    Transform Wanted = {{Sizes, Sizes + Rank}, {}, {}, Type, Batch};
    if (InEmbedding && OutEmbedding) {
      Wanted.In = {{InEmbedding, InEmbedding + Rank}, InStride, InDistance};
      Wanted.Out = {
          {OutEmbedding, OutEmbedding + Rank}, OutStride, OutDistance};
    }
    hipfftResult Result = check(Wanted);
    if (Result == HIPFFT_SUCCESS)
      Result = Made.prepare(std::move(Wanted));
    Made.Type = Result == HIPFFT_SUCCESS ? Type : 0;
    if (WorkBytes)
      *WorkBytes = Made.WorkBytes;
    return Result;
  };
  return withPlan(__func__, Prepare, Handle, Rank, Sizes, InEmbedding, InStride,
                  InDistance, OutEmbedding, OutStride, OutDistance, Type, Batch,
                  WorkBytes);
}

hipfftResult hipfftGetSize(hipfftHandle Handle, size_t *WorkBytes) {
  auto Get = [&](Plan &Found) {
    if (!WorkBytes)
      return HIPFFT_INVALID_VALUE;
    *WorkBytes = Found.WorkBytes;
    return HIPFFT_SUCCESS;
  };
  return withPlan(__func__, Get, Handle, WorkBytes);
}

hipfftResult hipfftSetStream(hipfftHandle Handle, hipStream_t Stream) {
  auto Set = [&](Plan &Found) {
    Found.Stream = Stream;
    return HIPFFT_SUCCESS;
  };
  return withPlan(__func__, Set, Handle, Stream);
}

hipfftResult hipfftSetAutoAllocation(hipfftHandle Handle, int Allocates) {
  auto Set = [&](Plan &Found) { return Found.setAutoAllocation(Allocates); };
  return withPlan(__func__, Set, Handle, Allocates);
}

hipfftResult hipfftSetWorkArea(hipfftHandle Handle, void *Area) {
  auto Set = [&](Plan &Found) { return Found.setWorkArea(Area); };
  return withPlan(__func__, Set, Handle, Area);
}

hipfftResult hipfftExtPlanScaleFactor(hipfftHandle Handle, double Factor) {
  auto Refuse = [](Plan &) {
    sayUnsupported("hipfftExtPlanScaleFactor");
    return HIPFFT_NOT_SUPPORTED;
  };
  return withPlan(__func__, Refuse, Handle, Factor);
}

static hipfftResult execute(const char *Symbol, hipfftType Type,
                            hipfftHandle Handle, void *In, void *Out,
                            int Direction) {
  auto Run = [&](Plan &Found) {
    if (Found.Type != Type)
      return Found.Type ? HIPFFT_INVALID_TYPE : HIPFFT_INVALID_PLAN;
    if (!In || !Out ||
        (Direction != HIPFFT_FORWARD && Direction != HIPFFT_BACKWARD))
      return HIPFFT_INVALID_VALUE;
    const TracedCall Traced(Found.Stream, Symbol);
    return Found.run(Symbol, In, Out, Direction);
  };
  return withPlan(Symbol, Run, Handle, In, Out, Direction);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define EXECUTE(Type, From, To, Direction, ...)                                \
  hipfftResult hipfftExec##Type(hipfftHandle Handle, From *In,                 \
                                To *Out __VA_OPT__(, ) __VA_ARGS__) {          \
    return execute(__func__, HIPFFT_##Type, Handle, In, Out, Direction);       \
  }
// NOLINTEND(bugprone-macro-parentheses)
EXECUTE(C2C, hipfftComplex, hipfftComplex, Direction, int Direction)
EXECUTE(Z2Z, hipfftDoubleComplex, hipfftDoubleComplex, Direction, int Direction)
EXECUTE(R2C, float, hipfftComplex, HIPFFT_FORWARD)
EXECUTE(D2Z, double, hipfftDoubleComplex, HIPFFT_FORWARD)
EXECUTE(C2R, hipfftComplex, float, HIPFFT_BACKWARD)
EXECUTE(Z2D, hipfftDoubleComplex, double, HIPFFT_BACKWARD)
#undef EXECUTE

hipfftResult hipfftXtExec(hipfftHandle Handle, void *In, void *Out,
                          int Direction) {
  auto Run = [&](Plan &Found) {
    for (const Kind &Each : Kinds)
      if (Each.Type == Found.Type)
        return execute(Each.Function, Each.Type, Handle, In, Out,
                       Each.Direction ? Each.Direction : Direction);
    return HIPFFT_INVALID_PLAN;
  };
  return withPlan(__func__, Run, Handle, In, Out, Direction);
}
