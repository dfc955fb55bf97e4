// Mipmapped arrays. Each level is an array.
#include "api/ArrayHandles.h"

#include <bit>
#include <map>
#include <mutex>

using namespace hipshot;

namespace {

/// Its handle is also the address of the fields that programs may read.
struct Mipmap : Tracked<Mipmap>, hipMipmappedArray {
  explicit Mipmap(const hipMipmappedArray &Fields)
      : hipMipmappedArray(Fields) {}

  std::vector<Array *> Levels;
};

/// A reset frees their arrays with all the rest.
struct OwnedMipmaps final : DeviceResource {
  explicit OwnedMipmaps(Device &) {}
  void release(Device &) override { All.clear(); }

  std::mutex Mutex;
  std::map<const Array *, Mipmap> All;
};

} // namespace

Status hipshot::findMipmap(hipMipmappedArray_const_t Handle,
                           std::span<Array *const> &Result) {
  Mipmap *Found = nullptr;
  if (!Mipmap::find(const_cast<hipMipmappedArray_t>(Handle), Found).ok())
    return Error::InvalidHandle;
  Result = Found->Levels;
  return {};
}

static Status destroyLevels(std::span<Array *const> Levels) {
  Status Result;
  for (Array *Each : Levels)
    if (Status Destroyed = Array::destroy(*Each); Result.ok())
      Result = Destroyed;
  return Result;
}

static Status createLevels(Device &On, ArrayShape Shape, unsigned Count,
                           std::vector<Array *> &Result) {
  const bool HalvesDepth =
      !(Shape.Flags & (ArrayShape::Layered | ArrayShape::Cubemap));
  const size_t Longest =
      std::max({Shape.Width, Shape.Height, HalvesDepth ? Shape.Depth : 0});
  HIPSHOT_TRY(require(Count <= size_t(std::bit_width(Longest))));
  if (Count > 1 && On.backend().samplers())
    return {Error::NotSupported, "a mipmap on NVIDIA has only one level; use "
                                 "an array for each level"};
  auto Halve = [](size_t &Size) { Size = Size > 1 ? Size / 2 : Size; };
  do {
    Array *Level = nullptr;
    HIPSHOT_TRY(Array::create(On, Shape, Level));
    Level->IsLevel = true;
    Result.push_back(Level);
    Halve(Shape.Width);
    Halve(Shape.Height);
    if (HalvesDepth)
      Halve(Shape.Depth);
  } while (Result.size() < Count);
  return {};
}

hipError_t hipMallocMipmappedArray(hipMipmappedArray_t *Result,
                                   const hipChannelFormatDesc *Channels,
                                   hipExtent Extent, unsigned Count,
                                   unsigned Flags) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Result && Channels));
    ArrayShape Shape{{}, Extent.width, Extent.height, Extent.depth, Flags};
    HIPSHOT_TRY(toFormat(*Channels, Shape.Format));
    std::vector<Array *> Levels;
    if (Status Created = createLevels(On, Shape, Count, Levels);
        !Created.ok()) {
      (void)destroyLevels(Levels);
      return Created;
    }
    OwnedMipmaps &Owned = On.resource<OwnedMipmaps>();
    std::lock_guard Lock(Owned.Mutex);
    Mipmap &Made =
        Owned.All
            .try_emplace(Levels.front(),
                         hipMipmappedArray{
                             nullptr, *Channels, 0, unsigned(Extent.width),
                             unsigned(Extent.height), unsigned(Extent.depth), 0,
                             unsigned(Levels.size() - 1), Flags,
                             hipArray_Format(Shape.Format.code()),
                             Shape.Format.Channels})
            .first->second;
    Made.Levels = std::move(Levels);
    return store(Result, Made.handle());
  });
}

hipError_t hipMipmappedArrayCreate(hipMipmappedArray_t *Result,
                                   HIP_ARRAY3D_DESCRIPTOR *Given,
                                   unsigned Count) {
  if (!Given)
    return finish(Error::InvalidValue);
  hipChannelFormatDesc Channels = toChannels(Given->Format, Given->NumChannels);
  return hipMallocMipmappedArray(Result, &Channels,
                                 {Given->Width, Given->Height, Given->Depth},
                                 Count, Given->Flags);
}

// The codes are those of AMD's runtime.
hipError_t hipFreeMipmappedArray(hipMipmappedArray_t Handle) {
  return withCurrentDevice([&](Device &) -> Status {
    HIPSHOT_TRY(require(Handle));
    Mipmap *Doomed = nullptr;
    if (!Mipmap::find(Handle, Doomed).ok())
      return toError(hipErrorContextIsDestroyed);
    const std::vector<Array *> Levels = std::move(Doomed->Levels);
    {
      auto &Owned = Levels.front()->Block.Owner->resource<OwnedMipmaps>();
      std::lock_guard Lock(Owned.Mutex);
      Owned.All.erase(Levels.front());
    }
    return destroyLevels(Levels);
  });
}

hipError_t hipMipmappedArrayDestroy(hipMipmappedArray_t Handle) {
  return hipFreeMipmappedArray(Handle);
}

hipError_t hipGetMipmappedArrayLevel(hipArray_t *Result,
                                     hipMipmappedArray_const_t Handle,
                                     unsigned Level) {
  return withCurrentDevice([&](Device &) {
    std::span<Array *const> Levels;
    HIPSHOT_TRY(findMipmap(Handle, Levels));
    HIPSHOT_TRY(require(Level < Levels.size()));
    return store(Result, Levels[Level]->handle());
  });
}

hipError_t hipMipmappedArrayGetLevel(hipArray_t *Result,
                                     hipMipmappedArray_t Handle,
                                     unsigned Level) {
  return hipGetMipmappedArrayLevel(Result, Handle, Level);
}
