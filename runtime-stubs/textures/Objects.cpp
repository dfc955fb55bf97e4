#include "textures/Objects.h"

#include "streams/MemoryPool.h"
#include "textures/Limits.h"

#include <hipshot/texture_record.h>

#include <cmath>
#include <cstring>
#include <map>
#include <mutex>

namespace hipshot {

static Status destroyInDriver(BackendSamplers &Hardware, ObjectKind Kind,
                              ObjectHandle Handle) {
  return Kind == ObjectKind::Texture ? Hardware.destroyTexture(Handle)
                                     : Hardware.destroySurface(Handle);
}

namespace {

struct OwnedObjects final : DeviceResource {
  explicit OwnedObjects(Device &) {}

  /// Records are freed with all other memory.
  void release(Device &On) override {
    if (BackendSamplers *Hardware = On.backend().samplers())
      for (const auto &[Key, Description] : All)
        (void)destroyInDriver(*Hardware, Key.first, Key.second);
    All.clear();
    Uploads.reset();
  }

  std::mutex Mutex;
  std::map<std::pair<ObjectKind, ObjectHandle>, std::any> All;
  /// Writes records without waiting for any of the program's streams.
  std::unique_ptr<BackendStream> Uploads;
};

} // namespace

static Status checkMemory(const Device &On, const TextureSource &Source) {
  auto Refuse = [](const std::string &Why) {
    return Status(Error::InvalidValue, "a texture was not created: " + Why);
  };
  const auto &[Kind, Base, Shape, Pitch] = Source;
  const auto Address = reinterpret_cast<uintptr_t>(Base);
  if (size_t Alignment = On.info().TextureAlignment;
      !Base || Address % Alignment != 0)
    return Refuse("its memory is null or misaligned; start it at a multiple "
                  "of " +
                  std::to_string(Alignment) + " bytes");
  const bool IsLinear = Kind == TextureSource::Linear;
  const auto [MostWidth, MostHeight, MostPitch] = limits::Pitched;
  if (Shape.Width - 1 >= (IsLinear ? limits::LinearTexels : MostWidth) ||
      (!IsLinear && (Shape.Height - 1 >= MostHeight || Pitch > MostPitch)))
    return Refuse("it is empty or too large; see maxTexture1DLinear and "
                  "maxTexture2DLinear");
  if (!IsLinear &&
      (Pitch < Shape.rowBytes() || Pitch % limits::PitchMultiple != 0))
    return Refuse("its pitch does not suit its rows; use hipMallocPitch");
  if (!checkBounds(Fill{Base, 0, 1, Shape.rowBytes(), Shape.rows(), Pitch})
           .ok())
    return Refuse("it runs past the end of its allocation; check its size");
  return {};
}

/// Leaves out what has no effect on this source.
static Status simplify(Sampling &Reading, const TextureSource &Source) {
  const TexelFormat &Format = Source.Shape.Format;
  const bool IsFloat = Format.Kind == TexelFormat::Float;
  const bool IsCube = Source.Shape.Flags & ArrayShape::Cubemap;
  Reading.GivesFractions &= !IsFloat && Format.ChannelBytes != 4;
  Reading.Srgb &= Reading.GivesFractions && Format.ChannelBytes == 1 &&
                  Format.Kind == TexelFormat::Unsigned;
  if (Source.Kind == TextureSource::Linear)
    Reading.Filters = Reading.NormalizedCoordinates = false;
  Reading.NormalizedCoordinates |= IsCube;
  for (Sampling::AddressMode &Mode : Reading.Modes)
    if (IsCube || (Mode != Sampling::Border && !Reading.NormalizedCoordinates))
      Mode = Sampling::Clamp;
  if (Reading.Filters && !IsFloat && !Reading.GivesFractions)
    return {
        Error::InvalidValue,
        "a texture was not created: integers cannot be filtered; use "
        "hipFilterModePoint, or hipReadModeNormalizedFloat for 8 or 16 bits"};
  return {};
}

static __hipshot::Decoding decodingOf(const TexelFormat &Format,
                                      const Sampling &Reading) {
  using enum __hipshot::Decoding;
  if (Format.Kind == TexelFormat::Float)
    return Format.ChannelBytes == 2 ? AsHalf : AsUnsigned;
  if (Format.Kind == TexelFormat::Signed)
    return Reading.GivesFractions ? AsSignedFraction : AsSigned;
  if (Reading.Srgb)
    return AsSrgb;
  return Reading.GivesFractions ? AsFraction : AsUnsigned;
}

static __hipshot::TextureRecord recordOf(const TextureSource &Source,
                                         const Sampling &Reading) {
  const ArrayShape &Shape = Source.Shape;
  __hipshot::TextureRecord Record{
      __hipshot::TextureRecordVersion,
      decodingOf(Shape.Format, Reading),
      Source.Base,
      Source.Pitch,
      Source.Pitch * Shape.rows(),
      {int(Shape.Width), int(Shape.rows()), int(Shape.slices())},
      {Reading.Modes[0], Reading.Modes[1], Reading.Modes[2]},
      Shape.Format.Channels,
      Shape.Format.ChannelBytes,
      Reading.Filters,
      Reading.NormalizedCoordinates,
      {},
      Reading.BlendsLevels,
      Reading.LevelBias,
      Reading.LeastLevel,
      Reading.MostLevel};
  // Linear memory gives 0 outside, whichever fetch reads it.
  if (Source.Kind == TextureSource::Linear)
    Record.AddressModes[0] = Sampling::Border;
  else
    std::memcpy(Record.BorderWords, Reading.BorderColor.data(),
                sizeof Record.BorderWords);
  return Record;
}

static Status upload(Device &On, std::span<const std::byte> Records, void *To) {
  OwnedObjects &Owned = On.resource<OwnedObjects>();
  std::lock_guard Lock(Owned.Mutex);
  if (!Owned.Uploads)
    HIPSHOT_TRY(
        On.backend().createStream(StreamKind::NonBlocking, 0, Owned.Uploads));
  HIPSHOT_TRY(Owned.Uploads->copy({To, Records.data(), Records.size()}));
  return Owned.Uploads->synchronize();
}

static Status createRecords(Device &On, std::span<const TextureSource> Levels,
                            Sampling Reading, ObjectHandle &Result) {
  const auto Last = float(Levels.size() - 1);
  Reading.MostLevel = std::fmin(std::fmax(Reading.MostLevel, 0.0F), Last);
  Reading.LeastLevel =
      std::fmin(std::fmax(Reading.LeastLevel, 0.0F), Reading.MostLevel);
  std::vector<__hipshot::TextureRecord> Records;
  for (const TextureSource &Each : Levels)
    Records.push_back(recordOf(Each, Reading));
  const auto Bytes = std::as_bytes(std::span(Records));
  HIPSHOT_TRY(
      allocateOrReclaim(On, MemoryKind::Device, Bytes.size(), 0, Result));
  Status Uploaded = upload(On, Bytes, Result);
  if (!Uploaded.ok())
    (void)release(*findAllocation(Result));
  return Uploaded;
}

Status createObject(Device &On, ObjectKind Kind,
                    std::span<const TextureSource> Levels, Sampling Reading,
                    std::any Description, ObjectHandle &Result) {
  const TextureSource &Source = Levels.front();
  if (Kind == ObjectKind::Surface &&
      !(Source.Shape.Flags & ArrayShape::Surface))
    return {Error::InvalidValue, "a surface was not created; give it an array "
                                 "made with hipArraySurfaceLoadStore"};
  if (Source.Kind != TextureSource::Array)
    HIPSHOT_TRY(checkMemory(On, Source));
  HIPSHOT_TRY(simplify(Reading, Source));

  if (BackendSamplers *Hardware = On.backend().samplers())
    HIPSHOT_TRY(Kind == ObjectKind::Texture
                    ? Hardware->createTexture(Source, Reading, Result)
                    : Hardware->createSurface(Source, Result));
  else
    HIPSHOT_TRY(createRecords(On, Levels, Reading, Result));
  OwnedObjects &Owned = On.resource<OwnedObjects>();
  std::lock_guard Lock(Owned.Mutex);
  Owned.All[{Kind, Result}] = std::move(Description);
  return {};
}

/// Returns the object's device, or null.
static Device *findObject(Device &Preferred, ObjectKind Kind,
                          ObjectHandle Handle, bool Removes,
                          std::any &Description) {
  auto Has = [&](Device *On) {
    OwnedObjects &Owned = On->resource<OwnedObjects>();
    std::lock_guard Lock(Owned.Mutex);
    auto Found = Owned.All.find({Kind, Handle});
    if (Found == Owned.All.end())
      return false;
    Description = Found->second;
    if (Removes)
      Owned.All.erase(Found);
    return true;
  };
  if (Has(&Preferred))
    return &Preferred;
  auto Other = std::ranges::find_if(Device::all(), Has);
  return Other == Device::all().end() ? nullptr : *Other;
}

Status describeObject(Device &Preferred, ObjectKind Kind, ObjectHandle Handle,
                      std::any &Description) {
  return findObject(Preferred, Kind, Handle, /*Removes=*/false, Description)
             ? Error::None
             : Error::InvalidValue;
}

Status destroyObject(Device &Preferred, ObjectKind Kind, ObjectHandle Handle) {
  std::any Unwanted;
  Device *On = findObject(Preferred, Kind, Handle, /*Removes=*/true, Unwanted);
  if (!On)
    return Error::InvalidValue;
  BackendSamplers *Hardware = On->backend().samplers();
  if (!Hardware) {
    std::optional<Allocation> Record = findAllocation(Handle);
    return Record ? release(*Record) : Error::InvalidValue;
  }
  Status Drained = On->drain();
  Status Destroyed = destroyInDriver(*Hardware, Kind, Handle);
  return Drained.ok() ? Destroyed : Drained;
}

} // namespace hipshot
