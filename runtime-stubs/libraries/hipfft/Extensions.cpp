// The functions of hipfftXt.h and hipfftMp.h. Off AMD there are no callbacks,
// no half precision, and no plans that span devices.
#include "libraries/common/Platform.h"
#include "libraries/hipfft/Plan.h"

#include <hipfft/hipfftMp.h>

using namespace hipshot::libraries;
using namespace hipshot::libraries::fft;

static hipfftResult refuse(const char *Symbol) {
  sayUnsupported(Symbol);
  return HIPFFT_NOT_SUPPORTED;
}

/// Plain takes a hipfftType in place of the three types of data.
template <const char *Symbol, auto Plain>
static hipfftResult
withTypes(hipfftHandle Handle, int Rank, long long *Sizes,
          long long *InEmbedding, long long InStride, long long InDistance,
          hipDataType Input, long long *OutEmbedding, long long OutStride,
          long long OutDistance, hipDataType Output, long long Batch,
          size_t *WorkBytes, hipDataType Computed) {
  if (platform() == Platform::Amd)
    return forward(Symbol, Handle, Rank, Sizes, InEmbedding, InStride,
                   InDistance, Input, OutEmbedding, OutStride, OutDistance,
                   Output, Batch, WorkBytes, Computed);
  for (const Kind &Each : Kinds)
    if (Each.Input == Input && Each.Output == Output &&
        Computed == (Each.Direction == HIPFFT_FORWARD ? Output : Input))
      return Plain(Handle, Rank, Sizes, InEmbedding, InStride, InDistance,
                   OutEmbedding, OutStride, OutDistance, Each.Type, Batch,
                   WorkBytes);
  return refuse(Symbol);
}

template <const char *Symbol, class... Types>
static hipfftResult onAmd(Types... Arguments) {
  return platform() == Platform::Amd ? forward(Symbol, Arguments...)
                                     : refuse(Symbol);
}

// NOLINTBEGIN(readability-identifier-naming): the names are hipFFT's.
#define WITH_TYPES(Name)                                                       \
  static constexpr char Name##Symbol[] = "hipfftXt" #Name;                     \
  HIPSHOT_DEFINE_AS(hipfftXt##Name, (withTypes<Name##Symbol, hipfft##Name##64>))
#define ON_AMD(Name)                                                           \
  static constexpr char Name##Symbol[] = "hipfft" #Name;                       \
  HIPSHOT_DEFINE_AS(hipfft##Name, onAmd<Name##Symbol>)
WITH_TYPES(MakePlanMany)
WITH_TYPES(GetSizeMany)
ON_AMD(XtSetCallback)
ON_AMD(XtClearCallback)
ON_AMD(XtSetCallbackSharedSize)
ON_AMD(XtSetGPUs)
ON_AMD(XtMalloc)
ON_AMD(XtMemcpy)
ON_AMD(XtFree)
ON_AMD(XtExecDescriptor)
ON_AMD(XtExecDescriptorC2C)
ON_AMD(XtExecDescriptorR2C)
ON_AMD(XtExecDescriptorC2R)
ON_AMD(XtExecDescriptorZ2Z)
ON_AMD(XtExecDescriptorD2Z)
ON_AMD(XtExecDescriptorZ2D)
ON_AMD(XtSetDistribution)
ON_AMD(XtSetSubformatDefault)
ON_AMD(MpAttachComm)
#undef ON_AMD
#undef WITH_TYPES
// NOLINTEND(readability-identifier-naming)
