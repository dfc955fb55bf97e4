// The driver API's forms of texture objects, turned into the usual ones.
#include "api/ArrayHandles.h"

using namespace hipshot;

template <class To, class From>
static void convertInto(To &Result, From Value) {
  Result = static_cast<To>(Value);
}

// These copy what both forms name alike, in either direction.

static void copySharedReading(const auto &From, auto &To) {
  for (size_t Axis = 0; Axis != std::size(To.addressMode); ++Axis)
    convertInto(To.addressMode[Axis], From.addressMode[Axis]);
  convertInto(To.filterMode, From.filterMode);
  convertInto(To.mipmapFilterMode, From.mipmapFilterMode);
  std::ranges::copy(From.borderColor, To.borderColor);
  To.maxAnisotropy = From.maxAnisotropy;
  To.mipmapLevelBias = From.mipmapLevelBias;
  To.minMipmapLevelClamp = From.minMipmapLevelClamp;
  To.maxMipmapLevelClamp = From.maxMipmapLevelClamp;
}

template <class To> static To convertView(const auto &From) {
  To View{};
  convertInto(View.format, From.format);
  View.width = From.width;
  View.height = From.height;
  View.depth = From.depth;
  View.firstMipmapLevel = From.firstMipmapLevel;
  View.lastMipmapLevel = From.lastMipmapLevel;
  View.firstLayer = From.firstLayer;
  View.lastLayer = From.lastLayer;
  return View;
}

static hipResourceDesc usualResource(const HIP_RESOURCE_DESC &Given) {
  hipResourceDesc Result{hipResourceType(Given.resType), {}};
  if (Given.resType == HIP_RESOURCE_TYPE_LINEAR) {
    const auto &[Base, Code, Channels, Bytes] = Given.res.linear;
    Result.res.linear = {Base, toChannels(Code, Channels), Bytes};
  } else if (Given.resType == HIP_RESOURCE_TYPE_PITCH2D) {
    const auto &[Base, Code, Channels, Width, Height, Pitch] =
        Given.res.pitch2D;
    Result.res.pitch2D = {Base, toChannels(Code, Channels), Width, Height,
                          Pitch};
  } else {
    Result.res.array.array = Given.res.array.hArray;
  }
  return Result;
}

static Status driverResource(const hipResourceDesc &Given,
                             HIP_RESOURCE_DESC &Result) {
  Result = {HIPresourcetype(Given.resType), {}, 0};
  TexelFormat Format;
  if (Given.resType == hipResourceTypeLinear) {
    const auto &[Base, Channels, Bytes] = Given.res.linear;
    HIPSHOT_TRY(toFormat(Channels, Format));
    Result.res.linear = {Base, hipArray_Format(Format.code()), Format.Channels,
                         Bytes};
  } else if (Given.resType == hipResourceTypePitch2D) {
    const auto &[Base, Channels, Width, Height, Pitch] = Given.res.pitch2D;
    HIPSHOT_TRY(toFormat(Channels, Format));
    Result.res.pitch2D = {
        Base, hipArray_Format(Format.code()), Format.Channels, Width, Height,
        Pitch};
  } else {
    Result.res.array.hArray = Given.res.array.array;
  }
  return {};
}

hipError_t hipTexObjectCreate(hipTextureObject_t *Result,
                              const HIP_RESOURCE_DESC *GivenResource,
                              const HIP_TEXTURE_DESC *Given,
                              const HIP_RESOURCE_VIEW_DESC *GivenView) {
  if (!GivenResource || !Given)
    return finish(Error::InvalidValue);
  const hipResourceDesc Resource = usualResource(*GivenResource);
  hipTextureDesc Reading{};
  copySharedReading(*Given, Reading);
  Reading.readMode = Given->flags & HIP_TRSF_READ_AS_INTEGER
                         ? hipReadModeElementType
                         : hipReadModeNormalizedFloat;
  Reading.normalizedCoords =
      (Given->flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0;
  Reading.sRGB = (Given->flags & HIP_TRSF_SRGB) != 0;
  hipResourceViewDesc View{};
  if (GivenView)
    View = convertView<hipResourceViewDesc>(*GivenView);
  return hipCreateTextureObject(Result, &Resource, &Reading,
                                GivenView ? &View : nullptr);
}

hipError_t hipTexObjectDestroy(hipTextureObject_t Handle) {
  return hipDestroyTextureObject(Handle);
}

hipError_t hipTexObjectGetResourceDesc(HIP_RESOURCE_DESC *Result,
                                       hipTextureObject_t Handle) {
  hipResourceDesc Resource{};
  if (hipError_t Code = hipGetTextureObjectResourceDesc(&Resource, Handle))
    return Code;
  return finish(Result ? driverResource(Resource, *Result)
                       : Error::InvalidValue);
}

hipError_t hipTexObjectGetTextureDesc(HIP_TEXTURE_DESC *Result,
                                      hipTextureObject_t Handle) {
  hipTextureDesc Reading{};
  if (hipError_t Code = hipGetTextureObjectTextureDesc(&Reading, Handle))
    return Code;
  HIP_TEXTURE_DESC Converted{};
  copySharedReading(Reading, Converted);
  Converted.flags =
      (Reading.readMode == hipReadModeElementType ? HIP_TRSF_READ_AS_INTEGER
                                                  : 0) |
      (Reading.normalizedCoords ? HIP_TRSF_NORMALIZED_COORDINATES : 0) |
      (Reading.sRGB ? HIP_TRSF_SRGB : 0);
  return finish(store(Result, Converted));
}

hipError_t hipTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC *Result,
                                           hipTextureObject_t Handle) {
  hipResourceViewDesc View{};
  if (hipError_t Code = hipGetTextureObjectResourceViewDesc(&View, Handle))
    return Code;
  return finish(store(Result, convertView<HIP_RESOURCE_VIEW_DESC>(View)));
}
