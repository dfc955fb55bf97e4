// Arrays, textures and surfaces of the test double.
#include "Fake.h"

#include <algorithm>

namespace hipshot::cuda {

/// As with the real driver, their handles are small numbers.
static auto &SamplerObjects = *new std::set<void *>;

void fake::cuArray3DCreate(ArrayHandle *Array, const ArrayDescription *Wanted) {
  const auto [Width, Height, Depth, Format, Channels, Flags] = *Wanted;
  const size_t ChannelBytes =
      Format >= 16 ? Format / 8 : 1 << (Format - (Format >= 8 ? 8 : 1));
  ArrayHandle Made = *Array = create<OpaqueArray>();
  Made->RowBytes = Width * Channels * ChannelBytes;
  Made->Rows = std::max<size_t>(Height, 1);
  Made->Slices = std::max<size_t>(Depth, 1);
  Made->Bytes.resize(Made->RowBytes * Made->Rows * Made->Slices);
  record("create array %zux%zux%zu format %d channels %u flags %u", Width,
         Height, Depth, Format, Channels, Flags);
}

void fake::cuArrayDestroy(ArrayHandle Array) {
  Array->Destroyed = true;
  record("destroy array");
}

CopyNode::Side fake::toLinear(const CopyNode::Side &Side, const CopyNode &Box) {
  if (Side.MemoryType != CU_MEMORYTYPE_ARRAY)
    return Side;
  const auto &Array = *static_cast<const OpaqueArray *>(Side.Array);
  require(!Array.Destroyed, InvalidHandle, "the array was destroyed");
  require(Side.X + Box.Width <= Array.RowBytes &&
              Side.Y + Box.Height <= Array.Rows &&
              Side.Z + Box.Depth <= Array.Slices,
          InvalidValue, "the box leaves the array");
  return {.Address = Array.Bytes.data() + Side.X +
                     (Side.Y + Side.Z * Array.Rows) * Array.RowBytes,
          .Pitch = Array.RowBytes,
          .Height = Array.Rows};
}

static void *addSamplerObject() {
  static uintptr_t Created = 0;
  fake::current();
  return *SamplerObjects.insert(reinterpret_cast<void *>(++Created)).first;
}

void fake::cuTexObjectCreate(void **Made, const ResourceDescription *Resource,
                             const TextureDescription *Reading, const void *) {
  *Made = addSamplerObject();
  record("create texture over type %d, %zux%zu pitch %zu, mode %d filter %d "
         "flags %u",
         Resource->Type, Resource->Width, Resource->Height, Resource->Pitch,
         Reading->AddressModes[0], Reading->FilterMode, Reading->Flags);
}

void fake::cuSurfObjectCreate(void **Made,
                              const ResourceDescription *Resource) {
  require(Resource->Type == CU_RESOURCE_TYPE_ARRAY && Resource->Memory,
          InvalidValue, "it is no array");
  *Made = addSamplerObject();
  record("create surface");
}

void fake::cuTexObjectDestroy(void *Doomed) {
  require(SamplerObjects.erase(Doomed), InvalidValue,
          "there is no such object");
  record("destroy texture or surface");
}

void fake::cuSurfObjectDestroy(void *Doomed) { cuTexObjectDestroy(Doomed); }

} // namespace hipshot::cuda
