#include "textures/Array.h"

#include "streams/MemoryPool.h"
#include "textures/Limits.h"

#include <map>
#include <mutex>

namespace hipshot {

namespace {

/// A reset frees their memory with all the rest.
struct OwnedArrays final : DeviceResource {
  explicit OwnedArrays(Device &) {}
  void release(Device &) override { All.clear(); }

  std::mutex Mutex;
  std::map<const char *, Array> All;
};

} // namespace

/// Null if the flags do not go with the dimensions.
static const limits::Sizes *limitOf(const ArrayShape &Shape) {
  const auto &[Format, Width, Height, Depth, Flags] = Shape;
  switch (Flags & ~ArrayShape::Surface) {
  case 0:
    if (Height)
      return Depth ? &limits::Volume : &limits::Plane;
    return Flags ? &limits::SurfaceLine : &limits::Line;
  case ArrayShape::Gather:
    return Height && Flags == ArrayShape::Gather ? &limits::GatherPlane
                                                 : nullptr;
  case ArrayShape::Layered:
    if (!Depth)
      return nullptr;
    return Height ? &limits::Planes : &limits::Lines;
  case ArrayShape::Cubemap:
    return Width == Height && Depth == 6 ? &limits::Cubes : nullptr;
  case ArrayShape::Cubemap | ArrayShape::Layered:
    return Width == Height && Depth && Depth % 6 == 0 ? &limits::Cubes
                                                      : nullptr;
  default:
    return nullptr;
  }
}

static Status checkShape(const ArrayShape &Shape) {
  auto Text = [](const limits::Sizes &Each) {
    return std::to_string(Each[0]) + "x" + std::to_string(Each[1]) + "x" +
           std::to_string(Each[2]);
  };
  const limits::Sizes Wanted = {Shape.Width, Shape.Height, Shape.Depth};
  const limits::Sizes *Most = limitOf(Shape);
  if (!Most || !Shape.Width)
    return {Error::InvalidValue,
            "no array is " + Text(Wanted) + " with the flags " +
                std::to_string(Shape.Flags) + "; check its extent and flags"};
  if (!std::ranges::equal(Wanted, *Most, std::less_equal()))
    return {Error::InvalidValue, "an array of " + Text(Wanted) +
                                     " is too large; use at most " +
                                     Text(*Most)};
  return {};
}

Status Array::create(Device &Owner, const ArrayShape &Shape, Array *&Result) {
  HIPSHOT_TRY(checkShape(Shape));
  void *Base = nullptr;
  if (BackendSamplers *Hardware = Owner.backend().samplers()) {
    Owner.flush();
    HIPSHOT_TRY(Hardware->createArray(Shape, Base));
    addOwned({static_cast<char *>(Base), nullptr, Shape.bytes(),
              MemoryKind::Array, 0, &Owner});
  } else {
    HIPSHOT_TRY(
        allocateOrReclaim(Owner, MemoryKind::Device, Shape.bytes(), 0, Base));
  }
  const Allocation Block = *findAllocation(Base);
  OwnedArrays &Owned = Owner.resource<OwnedArrays>();
  std::lock_guard Lock(Owned.Mutex);
  Result = &Owned.All.try_emplace(Block.Base, Shape, Block).first->second;
  return {};
}

Status Array::destroy(Array &Doomed) {
  const Allocation Block = Doomed.Block;
  {
    OwnedArrays &Owned = Block.Owner->resource<OwnedArrays>();
    std::lock_guard Lock(Owned.Mutex);
    Owned.All.erase(Block.Base);
  }
  // A driver's graph holds the array itself, not what later has its addresses.
  if (Block.Kind == MemoryKind::Array)
    Block.Owner->noteSettingChanged();
  return release(Block);
}

} // namespace hipshot
