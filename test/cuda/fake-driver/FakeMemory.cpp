// Memory, copies and fills of the test double.
#include "Fake.h"

#include <cstdlib>
#include <cstring>

namespace hipshot::cuda {

using fake::record, fake::require;

/// Whether each allocation is pinned.
static auto &Allocations = *new std::map<void *, bool>;
static auto &Registered = *new std::set<void *>;

static void allocate(const char *Kind, void **Ptr, size_t Bytes, bool Pinned) {
  fake::current();
  require(Bytes <= fake::Capacity && posix_memalign(Ptr, 256, Bytes) == 0,
          fake::OutOfMemory, "it is too large");
  Allocations[*Ptr] = Pinned;
  record("allocate %s %zu", Kind, Bytes);
}

static void release(void *Ptr, bool Pinned) {
  auto Found = Allocations.find(Ptr);
  require(Found != Allocations.end() && Found->second == Pinned,
          fake::InvalidValue, "it is no allocation of that kind");
  Allocations.erase(Found);
  std::free(Ptr);
  record("free %s", Pinned ? "pinned" : "device");
}

void fake::cuMemAlloc(void **Ptr, size_t Bytes) {
  allocate("device", Ptr, Bytes, false);
}
void fake::cuMemAllocManaged(void **Ptr, size_t Bytes, unsigned) {
  allocate("managed", Ptr, Bytes, false);
}
void fake::cuMemHostAlloc(void **Ptr, size_t Bytes, unsigned) {
  allocate("pinned", Ptr, Bytes, true);
}
void fake::cuMemFree(void *Ptr) { release(Ptr, false); }
void fake::cuMemFreeHost(void *Ptr) { release(Ptr, true); }

void fake::cuMemHostRegister(void *Host, size_t Bytes, unsigned) {
  current();
  require(Registered.insert(Host).second, AlreadyRegistered,
          "it is registered");
  record("register %zu", Bytes);
}

void fake::cuMemHostUnregister(void *Host) {
  require(Registered.erase(Host), NotRegistered, "it is not registered");
  record("unregister");
}

void fake::cuMemHostGetDevicePointer(void **Mapped, void *Host, unsigned) {
  *Mapped = Host;
}

void fake::cuMemGetInfo(size_t *Free, size_t *Total) {
  current();
  *Free = *Total = Capacity;
}

/// Knows only where allocations and registrations start.
void fake::cuPointerGetAttributes(unsigned Count, int *Which, void **Values,
                                  const void *Address) {
  require(Count == 1 && *Which == CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
          InvalidValue, "the double knows only the type of memory");
  void *Key = const_cast<void *>(Address);
  *static_cast<unsigned *>(*Values) =
      Allocations.contains(Key) || Registered.contains(Key);
}

void fake::cuMemPrefetchAsync(const void *, size_t Bytes, int Device,
                              StreamHandle Stream) {
  record("prefetch %zu to %d on stream %d", Bytes, Device, numberOf(Stream));
}

void fake::cuMemcpyAsync(void *To, const void *From, size_t Bytes,
                         StreamHandle Stream) {
  record("copy %zu on stream %d", Bytes, numberOf(Stream));
  std::memmove(To, From, Bytes);
}

void fake::cuMemcpy3DAsync(const CopyNode *Box, StreamHandle Stream) {
  const CopyNode::Side From = toLinear(Box->From, *Box),
                       To = toLinear(Box->To, *Box);
  for (const CopyNode::Side &Side : {From, To})
    require(Box->Width <= Side.Pitch && Box->Height <= Side.Height,
            InvalidValue, "the box is larger than its pitch or height");
  record("copy %zux%zux%zu on stream %d", Box->Width, Box->Height, Box->Depth,
         numberOf(Stream));
  for (size_t Z = 0; Z != Box->Depth; ++Z)
    for (size_t Y = 0; Y != Box->Height; ++Y) {
      auto Row = [&](const CopyNode::Side &Side) {
        return static_cast<char *>(const_cast<void *>(Side.Address)) +
               (Y + Z * Side.Height) * Side.Pitch;
      };
      std::memmove(Row(To), Row(From), Box->Width);
    }
}

void fake::fill(const FillNode &Work, StreamHandle Stream) {
  record("fill %zux%zu of size %u on stream %d", Work.Elements, Work.Height,
         Work.ElementSize, numberOf(Stream));
  for (size_t Y = 0; Y != Work.Height; ++Y)
    for (size_t X = 0; X != Work.Elements; ++X)
      std::memcpy(static_cast<char *>(Work.To) + Y * Work.Pitch +
                      X * Work.ElementSize,
                  &Work.Value, Work.ElementSize);
}

#define FILLS(Bits)                                                            \
  void fake::cuMemsetD##Bits##Async(void *To, uint##Bits##_t Value,            \
                                    size_t Count, StreamHandle Stream) {       \
    fill({To, 0, Value, sizeof Value, Count, 1}, Stream);                      \
  }                                                                            \
  void fake::cuMemsetD2D##Bits##Async(void *To, size_t Pitch,                  \
                                      uint##Bits##_t Value, size_t Width,      \
                                      size_t Height, StreamHandle Stream) {    \
    fill({To, Pitch, Value, sizeof Value, Width, Height}, Stream);             \
  }
FILLS(8)
FILLS(16)
FILLS(32)

} // namespace hipshot::cuda
