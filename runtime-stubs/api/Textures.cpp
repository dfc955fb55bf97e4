// Texture and surface objects.
#include "api/ArrayHandles.h"
#include "textures/Objects.h"

#include <cmath>

using namespace hipshot;

namespace {

/// What the program made a texture from.
struct TextureRequest {
  hipResourceDesc Resource;
  hipTextureDesc Reading;
  hipResourceViewDesc View;
};

} // namespace

static Status addArray(const Device &On, const Array &Shown,
                       std::vector<TextureSource> &Levels) {
  if (Shown.Block.Owner != &On)
    return {Error::InvalidDevice,
            "a texture or surface was given another device's array; call "
            "hipSetDevice first"};
  Levels.push_back(Shown.source());
  return {};
}

static Status toLevels(const Device &On, const hipResourceDesc &Given,
                       std::vector<TextureSource> &Levels) {
  switch (Given.resType) {
  case hipResourceTypeArray: {
    Array *Shown = nullptr;
    HIPSHOT_TRY(findArray(Given.res.array.array, Shown));
    return addArray(On, *Shown, Levels);
  }
  case hipResourceTypeLinear: {
    const auto &[Base, Channels, Bytes] = Given.res.linear;
    TextureSource &Result = Levels.emplace_back();
    Result = {TextureSource::Linear, static_cast<char *>(Base), {}, Bytes};
    HIPSHOT_TRY(toFormat(Channels, Result.Shape.Format));
    Result.Shape.Width = Bytes / Result.Shape.Format.bytes();
    return {};
  }
  case hipResourceTypePitch2D: {
    const auto &[Base, Channels, Width, Height, Pitch] = Given.res.pitch2D;
    TextureSource &Result = Levels.emplace_back();
    Result = {TextureSource::Pitched,
              static_cast<char *>(Base),
              {{}, Width, Height},
              Pitch};
    return toFormat(Channels, Result.Shape.Format);
  }
  case hipResourceTypeMipmappedArray: {
    std::span<Array *const> Shown;
    HIPSHOT_TRY(findMipmap(Given.res.mipmap.mipmap, Shown));
    for (const Array *Each : Shown)
      HIPSHOT_TRY(addArray(On, *Each, Levels));
    return {};
  }
  }
  return Error::InvalidValue;
}

static Status toSampling(const hipTextureDesc &Given, Sampling &Result) {
  HIPSHOT_TRY(require(unsigned(Given.filterMode) <= hipFilterModeLinear &&
                      unsigned(Given.readMode) <= hipReadModeNormalizedFloat));
  for (size_t Axis = 0; Axis != Result.Modes.size(); ++Axis) {
    HIPSHOT_TRY(
        require(unsigned(Given.addressMode[Axis]) <= hipAddressModeBorder));
    Result.Modes[Axis] = Sampling::AddressMode(Given.addressMode[Axis]);
  }
  Result.Filters = Given.filterMode == hipFilterModeLinear;
  Result.NormalizedCoordinates = Given.normalizedCoords;
  Result.GivesFractions = Given.readMode == hipReadModeNormalizedFloat;
  Result.Srgb = Given.sRGB;
  std::ranges::copy(Given.borderColor, Result.BorderColor.begin());
  Result.BlendsLevels = Given.mipmapFilterMode == hipFilterModeLinear;
  Result.LevelBias = Given.mipmapLevelBias;
  Result.LeastLevel = Given.minMipmapLevelClamp;
  // Programs for AMD leave it out, since its samplers ignore it.
  Result.MostLevel =
      Given.maxMipmapLevelClamp == 0 ? HUGE_VALF : Given.maxMipmapLevelClamp;
  return {};
}

/// Views list each kind of channel in turn, with 1, 2 and 4 of it.
static unsigned viewFormatOf(const TexelFormat &Format) {
  const unsigned Size = Format.ChannelBytes / 2;
  const unsigned Kind = Format.Kind == TexelFormat::Float
                            ? 5 + Size
                            : 2 * Size + (Format.Kind == TexelFormat::Signed);
  return 1 + 3 * Kind + Format.Channels / 2;
}

static Status checkView(const hipResourceViewDesc &View,
                        std::span<const TextureSource> Levels) {
  const TextureSource &Source = Levels.front();
  HIPSHOT_TRY(require(Source.Kind == TextureSource::Array));
  const ArrayShape &Shape = Source.Shape;
  // As on AMD's runtime, a size may be left out or be too large.
  auto Covers = [](size_t Given, size_t Own) { return !Given || Given >= Own; };
  if ((!View.format || View.format == viewFormatOf(Shape.Format)) &&
      Covers(View.width, Shape.Width) && Covers(View.height, Shape.rows()) &&
      Covers(View.depth, Shape.slices()) && View.firstLayer == 0 &&
      Covers(View.lastLayer, Shape.slices() - 1) &&
      View.firstMipmapLevel == 0 &&
      Covers(View.lastMipmapLevel, Levels.size() - 1))
    return {};
  return {Error::NotSupported,
          "a texture's view differs from its array; make the array in the "
          "format and size that the texture needs"};
}

hipError_t hipCreateTextureObject(hipTextureObject_t *Result,
                                  const hipResourceDesc *Resource,
                                  const hipTextureDesc *Given,
                                  const hipResourceViewDesc *View) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Result && Resource && Given));
    std::vector<TextureSource> Levels;
    Sampling Reading;
    HIPSHOT_TRY(toLevels(On, *Resource, Levels));
    HIPSHOT_TRY(toSampling(*Given, Reading));
    if (View)
      HIPSHOT_TRY(checkView(*View, Levels));
    ObjectHandle Made = nullptr;
    HIPSHOT_TRY(createObject(
        On, ObjectKind::Texture, Levels, Reading,
        TextureRequest{*Resource, *Given, View ? *View : hipResourceViewDesc{}},
        Made));
    return store(Result, Made);
  });
}

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t *Result,
                                  const hipResourceDesc *Resource) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Result && Resource &&
                        Resource->resType == hipResourceTypeArray));
    std::vector<TextureSource> Levels;
    HIPSHOT_TRY(toLevels(On, *Resource, Levels));
    ObjectHandle Made = nullptr;
    HIPSHOT_TRY(createObject(On, ObjectKind::Surface, Levels, {}, {}, Made));
    return store(Result, Made);
  });
}

static hipError_t destroyUnlessNull(ObjectKind Kind, ObjectHandle Handle) {
  return withCurrentDevice([&](Device &On) {
    return Handle ? destroyObject(On, Kind, Handle) : Status();
  });
}

hipError_t hipDestroyTextureObject(hipTextureObject_t Handle) {
  return destroyUnlessNull(ObjectKind::Texture, Handle);
}

hipError_t hipDestroySurfaceObject(hipSurfaceObject_t Handle) {
  return destroyUnlessNull(ObjectKind::Surface, Handle);
}

template <class Part>
static hipError_t recall(Part *Result, hipTextureObject_t Handle,
                         Part TextureRequest::*Wanted) {
  return withCurrentDevice([&](Device &On) {
    std::any Request;
    HIPSHOT_TRY(describeObject(On, ObjectKind::Texture, Handle, Request));
    return store(Result, std::any_cast<TextureRequest>(&Request)->*Wanted);
  });
}

hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc *Result,
                                           hipTextureObject_t Handle) {
  return recall(Result, Handle, &TextureRequest::Resource);
}

hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc *Result,
                                          hipTextureObject_t Handle) {
  return recall(Result, Handle, &TextureRequest::Reading);
}

hipError_t hipGetTextureObjectResourceViewDesc(hipResourceViewDesc *Result,
                                               hipTextureObject_t Handle) {
  return recall(Result, Handle, &TextureRequest::View);
}
