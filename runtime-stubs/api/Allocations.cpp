// Allocating, registering and freeing memory.
#include "api/Entry.h"
#include "graph/Capture.h"
#include "graph/GraphMemory.h"
#include "memory/Memory.h"
#include "streams/MemoryPool.h"

using namespace hipshot;

static hipError_t allocateOnCurrentDevice(void **Ptr, MemoryKind Kind,
                                          size_t Bytes, unsigned Flags = 0) {
  if (Ptr)
    *Ptr = nullptr;
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Ptr));
    return allocateOrReclaim(On, Kind, Bytes, Flags, *Ptr);
  });
}

static Status findFreeable(void *Ptr, Allocation &Result) {
  std::optional<Allocation> Block = findAllocation(Ptr);
  HIPSHOT_TRY(require(Block && Block->Base == Ptr &&
                      (Block->Kind == MemoryKind::Device ||
                       Block->Kind == MemoryKind::Pinned ||
                       Block->Kind == MemoryKind::Managed)));
  Result = *Block;
  return {};
}

hipError_t hipMalloc(void **Ptr, size_t Bytes) {
  return allocateOnCurrentDevice(Ptr, MemoryKind::Device, Bytes);
}

hipError_t hipExtMallocWithFlags(void **Ptr, size_t Bytes, unsigned Flags) {
  // The host reads and writes a signal too.
  if (Flags == hipMallocSignalMemory && Bytes == sizeof(uint64_t))
    return hipHostMalloc(Ptr, Bytes, hipHostMallocCoherent);
  if (Flags == hipMallocSignalMemory || Flags > hipDeviceMallocContiguous)
    return finish(Error::InvalidValue);
  return allocateOnCurrentDevice(Ptr, MemoryKind::Device, Bytes, Flags);
}

hipError_t hipMallocPitch(void **Ptr, size_t *Pitch, size_t Width,
                          size_t Height) {
  if (!Pitch || Width > SIZE_MAX - PitchAlignment)
    return finish(Error::InvalidValue);
  *Pitch = (Width + PitchAlignment - 1) / PitchAlignment * PitchAlignment;
  return hipMalloc(Ptr, product(*Pitch, Height));
}

hipError_t hipMemAllocPitch(hipDeviceptr_t *Ptr, size_t *Pitch, size_t Width,
                            size_t Height, unsigned ElementBytes) {
  if (!Width || !Height ||
      (ElementBytes != 4 && ElementBytes != 8 && ElementBytes != 16))
    return finish(Error::InvalidValue);
  return hipMallocPitch(Ptr, Pitch, Width, Height);
}

hipError_t hipMalloc3D(hipPitchedPtr *Result, hipExtent Extent) {
  if (!Result)
    return finish(Error::InvalidValue);
  *Result = {nullptr, 0, Extent.width, Extent.height};
  return hipMallocPitch(&Result->ptr, &Result->pitch, Extent.width,
                        product(Extent.height, Extent.depth));
}

hipError_t hipMallocManaged(void **Ptr, size_t Bytes, unsigned Flags) {
  if (!Bytes || (Flags != hipMemAttachGlobal && Flags != hipMemAttachHost))
    return finish(Error::InvalidValue);
  return allocateOnCurrentDevice(Ptr, MemoryKind::Managed, Bytes);
}

hipError_t hipHostMalloc(void **Ptr, size_t Bytes, unsigned Flags) {
  if ((Flags & hipHostMallocCoherent) && (Flags & hipHostMallocNonCoherent))
    return finish(Error::InvalidValue);
  return allocateOnCurrentDevice(Ptr, MemoryKind::Pinned, Bytes, Flags);
}

hipError_t hipHostAlloc(void **Ptr, size_t Bytes, unsigned Flags) {
  return hipHostMalloc(Ptr, Bytes, Flags);
}

hipError_t hipExtHostAlloc(void **Ptr, size_t Bytes, unsigned Flags) {
  return hipHostMalloc(Ptr, Bytes, Flags);
}

hipError_t hipMallocHost(void **Ptr, size_t Bytes) {
  return hipHostMalloc(Ptr, Bytes);
}

hipError_t hipMemAllocHost(void **Ptr, size_t Bytes) {
  return hipHostMalloc(Ptr, Bytes);
}

// As on AMD's runtime, each of the three functions frees every kind of memory.
hipError_t hipFree(void *Ptr) {
  // Programs free null to start the runtime.
  return withCurrentDevice([&](Device &) -> Status {
    if (!Ptr)
      return {};
    Allocation Block;
    HIPSHOT_TRY(findFreeable(Ptr, Block));
    if (auto Borrowed = GraphMemory::find(Ptr)) {
      HIPSHOT_TRY(require(Borrowed->setHeld(false)));
      return Block.Owner->drain();
    }
    HIPSHOT_TRY(takeFromPool(Block));
    return releaseForReuse(Block);
  });
}

hipError_t hipHostFree(void *Ptr) { return hipFree(Ptr); }

hipError_t hipFreeHost(void *Ptr) { return hipFree(Ptr); }

hipError_t hipFreeAsync(void *Ptr, hipStream_t Handle) {
  return withStream(Handle, [&](Stream &On) -> Status {
    if (!Ptr)
      return {};
    Allocation Block;
    HIPSHOT_TRY(findFreeable(Ptr, Block));
    if (Capture *Open = Capture::of(On))
      return Open->free(On, Ptr);
    if (auto Borrowed = GraphMemory::find(Ptr))
      return require(Borrowed->setHeld(false));
    return releaseInOrder(Block, On);
  });
}

hipError_t hipHostRegister(void *Ptr, size_t Bytes, unsigned Flags) {
  return withCurrentDevice([&](Device &On) {
    constexpr unsigned Known = hipHostRegisterPortable | hipHostRegisterMapped |
                               hipHostRegisterIoMemory |
                               hipHostRegisterReadOnly;
    HIPSHOT_TRY(require(Ptr && Bytes && !(Flags & ~Known)));
    // Programs for AMD free registered memory, and then register its successor.
    if (std::optional<Allocation> Earlier = findAllocation(Ptr);
        followsAmd() && Earlier && Earlier->Kind == MemoryKind::Registered &&
        Earlier->HostBase == Ptr && Earlier->Size == Bytes)
      HIPSHOT_TRY(release(*Earlier));
    return registerHost(On, Ptr, Bytes, Flags);
  });
}

hipError_t hipHostUnregister(void *Ptr) {
  return withCurrentDevice([&](Device &) -> Status {
    HIPSHOT_TRY(require(Ptr));
    std::optional<Allocation> Block = findAllocation(Ptr);
    if (!Block || Block->Kind != MemoryKind::Registered ||
        Block->HostBase != Ptr)
      return Error::HostMemoryNotRegistered;
    return release(*Block);
  });
}

hipError_t hipMemGetInfo(size_t *Free, size_t *Total) {
  return withCurrentDevice([&](Device &On) {
    // Otherwise the first allocation would seem to leak.
    loadKernelsEarly(On);
    size_t Unwanted[2] = {};
    return memoryUse(On, Free ? *Free : Unwanted[0],
                     Total ? *Total : Unwanted[1]);
  });
}
