#include "backends/cuda/Samplers.h"

#include <hipshot/texture_record.h>

#include <map>
#include <shared_mutex>

#include <sys/mman.h>

namespace hipshot::cuda {

namespace {

struct KnownArrays {
  struct Entry {
    ArrayHandle Handle;
    ArrayShape Shape;
  };

  std::shared_mutex Mutex;
  std::map<uintptr_t, Entry, std::greater<>> ByBase;
};

} // namespace

static std::atomic<size_t> ArrayCount = 0;

/// Never destroyed, since global destructors free arrays.
static KnownArrays &knownArrays() {
  static KnownArrays &Instance = *new KnownArrays;
  return Instance;
}

void resolveArray(CopyNode::Side &Side) {
  if (ArrayCount == 0) [[likely]]
    return;
  auto &[Mutex, ByBase] = knownArrays();
  std::shared_lock Lock(Mutex);
  auto Address = reinterpret_cast<uintptr_t>(Side.Address);
  auto Found = ByBase.lower_bound(Address);
  if (Found == ByBase.end())
    return;
  const auto &[Handle, Shape] = Found->second;
  if (size_t Offset = Address - Found->first; Offset < Shape.bytes())
    Side = {.X = Offset % Shape.rowBytes(),
            .Y = Offset / Shape.rowBytes() % Shape.rows(),
            .Z = Offset / Shape.sliceBytes(),
            .MemoryType = CU_MEMORYTYPE_ARRAY,
            .Array = Handle};
}

Status Samplers::createArray(const ArrayShape &Shape, void *&Base) {
  const ArrayDescription Wanted{Shape.Width,           Shape.Height,
                                Shape.Depth,           Shape.Format.code(),
                                Shape.Format.Channels, Shape.Flags};
  ArrayHandle Handle = nullptr;
  HIPSHOT_TRY(Owner.call(cuArray3DCreate, &Handle, &Wanted));
  Base = mmap(nullptr, Shape.bytes(), PROT_NONE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Base == MAP_FAILED) {
    (void)Owner.call(cuArrayDestroy, Handle);
    return {Error::OutOfMemory,
            "the process has no addresses left for an array; raise ulimit -v"};
  }
  std::lock_guard Lock(knownArrays().Mutex);
  knownArrays().ByBase[reinterpret_cast<uintptr_t>(Base)] = {Handle, Shape};
  ++ArrayCount;
  return {};
}

Status Samplers::destroyArray(void *Base) {
  std::unique_lock Lock(knownArrays().Mutex);
  const auto [Handle, Shape] =
      knownArrays().ByBase.extract(reinterpret_cast<uintptr_t>(Base)).mapped();
  --ArrayCount;
  Lock.unlock();
  munmap(Base, Shape.bytes());
  return Owner.call(cuArrayDestroy, Handle);
}

static ResourceDescription toResource(const TextureSource &Source) {
  const auto &[Kind, Base, Shape, Pitch] = Source;
  if (Kind == TextureSource::Array) {
    CopyNode::Side Whole{.Address = Base};
    resolveArray(Whole);
    return {.Type = CU_RESOURCE_TYPE_ARRAY, .Memory = Whole.Array};
  }
  if (Kind == TextureSource::Linear)
    return {CU_RESOURCE_TYPE_LINEAR, Base, Shape.Format.code(),
            Shape.Format.Channels, Shape.rowBytes()};
  return {CU_RESOURCE_TYPE_PITCH2D,
          Base,
          Shape.Format.code(),
          Shape.Format.Channels,
          Shape.Width,
          Shape.Height,
          Pitch};
}

Status Samplers::createTexture(const TextureSource &Source,
                               const Sampling &Reading, ObjectHandle &Made) {
  const ResourceDescription Resource = toResource(Source);
  TextureDescription Wanted;
  std::ranges::copy(Reading.Modes, Wanted.AddressModes);
  // The hardware filters a line as one row of a plane, with the border too.
  if (Source.Shape.Height == 0)
    Wanted.AddressModes[1] = Sampling::Clamp;
  std::ranges::copy(Reading.BorderColor, Wanted.BorderColor);
  Wanted.FilterMode = Reading.Filters;
  const bool IsFloat = Source.Shape.Format.Kind == TexelFormat::Float;
  Wanted.Flags =
      (Reading.GivesFractions || IsFloat ? 0 : CU_TRSF_READ_AS_INTEGER) |
      (Reading.NormalizedCoordinates ? CU_TRSF_NORMALIZED_COORDINATES : 0) |
      (Reading.Srgb ? CU_TRSF_SRGB : 0);
  HIPSHOT_TRY(
      Owner.call(cuTexObjectCreate, &Made, &Resource, &Wanted, nullptr));
  if (Source.Kind == TextureSource::Linear)
    Made = reinterpret_cast<ObjectHandle>(reinterpret_cast<uintptr_t>(Made) |
                                          __hipshot::LinearHandleBit);
  return {};
}

Status Samplers::destroyTexture(ObjectHandle Texture) {
  const uintptr_t Own =
      reinterpret_cast<uintptr_t>(Texture) & ~__hipshot::LinearHandleBit;
  return Owner.call(cuTexObjectDestroy, reinterpret_cast<ObjectHandle>(Own));
}

Status Samplers::createSurface(const TextureSource &Source,
                               ObjectHandle &Made) {
  const ResourceDescription Resource = toResource(Source);
  return Owner.call(cuSurfObjectCreate, &Made, &Resource);
}

} // namespace hipshot::cuda
