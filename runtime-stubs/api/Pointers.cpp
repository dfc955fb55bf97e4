// Questions and hints about the allocation that an address lies in.
#include "api/Entry.h"
#include "memory/Advice.h"
#include "memory/Memory.h"
#include "textures/Array.h"

using namespace hipshot;

namespace {

/// An address, and the allocation that holds it.
struct Place {
  Allocation Block;
  size_t Offset;

  char *onDevice() const { return Block.Base + Offset; }
  char *onHost() const {
    return Block.HostBase ? Block.HostBase + Offset : nullptr;
  }
  bool holds(size_t Bytes) const { return Bytes <= Block.Size - Offset; }
  bool isManaged() const { return Block.Kind == MemoryKind::Managed; }
  /// A __managed__ variable counts too.
  bool takesHints() const {
    return isManaged() ||
           (Block.Kind == MemoryKind::Variable && Block.HostBase);
  }

  /// Whether the host may see a kernel's writes before the kernel ends.
  bool isFineGrained() const {
    if (Block.Kind == MemoryKind::Pinned &&
        (Block.Flags & hipHostMallocNonCoherent))
      return false;
    return isManaged() || Block.HostBase;
  }

  unsigned allocationFlags() const {
    bool HasOwn =
        Block.Kind != MemoryKind::Mapped && Block.Kind != MemoryKind::Imported;
    return HasOwn ? Block.Flags : 0;
  }

  hipMemoryType type() const {
    if (isManaged())
      return hipMemoryTypeManaged;
    bool Host = Block.Kind == MemoryKind::Pinned ||
                Block.Kind == MemoryKind::Registered;
    return Host ? hipMemoryTypeHost : hipMemoryTypeDevice;
  }
};

std::optional<Place> placeOf(const void *Ptr) {
  std::optional<Allocation> Block = findAllocation(Ptr);
  if (!Block)
    return std::nullopt;
  size_t Offset = uintptr_t(Ptr) - uintptr_t(Block->Base);
  if (Offset >= Block->Size)
    Offset = uintptr_t(Ptr) - uintptr_t(Block->HostBase);
  return Place{*Block, Offset};
}

template <class Function>
hipError_t withPlace(const void *Ptr, Function Body,
                     Error IfUnknown = Error::InvalidValue) {
  return withCurrentDevice([&](Device &) {
    std::optional<Place> Found = placeOf(Ptr);
    return Found ? Body(*Found) : IfUnknown;
  });
}

/// A hint may also name pageable memory.
Status checkHintRange(const void *Ptr, size_t Bytes) {
  std::optional<Place> Found = placeOf(Ptr);
  return require(Ptr && Bytes && (!Found || Found->holds(Bytes)));
}

void noteHint(Hint Which, const void *Ptr, size_t Bytes,
              std::optional<int> Value) {
  if (std::optional<Place> At = placeOf(Ptr); At && At->takesHints())
    setHint(Which, {At->Block, At->Offset, Bytes}, Value);
}

Status readHint(std::span<int> Result, hipMemRangeAttribute Which,
                const Place &At, size_t Bytes) {
  const HintedBytes Where{At.Block, At.Offset, Bytes};
  auto Give = [&](Hint::Topic About, int Otherwise) -> Status {
    HIPSHOT_TRY(require(Result.size() == 1));
    Result[0] = commonHint({About}, Where).value_or(Otherwise);
    return {};
  };
  switch (Which) {
  case hipMemRangeAttributeReadMostly:
    return Give(Hint::ReadMostly, 0);
  case hipMemRangeAttributePreferredLocation:
    return Give(Hint::PreferredLocation, hipInvalidDeviceId);
  case hipMemRangeAttributeLastPrefetchLocation:
    return Give(Hint::LastPrefetch, hipInvalidDeviceId);
  case hipMemRangeAttributeCoherencyMode:
    return Give(Hint::CoarseGrain, At.isFineGrained()
                                       ? hipMemRangeCoherencyModeFineGrain
                                       : hipMemRangeCoherencyModeCoarseGrain);
  case hipMemRangeAttributeAccessedBy:
    std::ranges::fill(Result, hipInvalidDeviceId);
    for (int Index = hipCpuDeviceId;
         Index != int(Device::all().size()) && !Result.empty(); ++Index)
      if (commonHint({Hint::AccessedBy, Index}, Where)) {
        Result.front() = Index;
        Result = Result.subspan(1);
      }
    return {};
  }
  return Error::InvalidValue;
}

/// Gives null for the host.
Status findDeviceOrHost(int Index, Device *&Result) {
  Result = nullptr;
  return Index == hipCpuDeviceId ? Status() : findDevice(Index, Result);
}

template <class T, class U> Status storeAs(void *Result, U Value) {
  return store(static_cast<T *>(Result), Value);
}

/// AMD's has 32 bits, so programs for it may have room for no more.
Status storeRangeSize(void *Result, size_t Size) {
  if (!followsAmd())
    return storeAs<size_t>(Result, Size);
  if (Size > UINT32_MAX)
    return {Error::InvalidValue,
            "an allocation's size does not fit the 32 bits of AMD's attribute; "
            "use hipMemGetAddressRange"};
  return storeAs<uint32_t>(Result, Size);
}

} // namespace

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *Result,
                                   const void *Ptr) {
  return withCurrentDevice([&](Device &) -> Status {
    HIPSHOT_TRY(require(Result && Ptr));
    if (std::optional<Place> At = placeOf(Ptr))
      *Result = {At->type(),   At->Block.Owner->index(), At->onDevice(),
                 At->onHost(), At->isManaged(),          At->allocationFlags()};
    else
      *Result = {hipMemoryTypeUnregistered,
                 hipInvalidDeviceId,
                 nullptr,
                 nullptr,
                 0,
                 0};
    return {};
  });
}

hipError_t hipPointerGetAttribute(void *Value, hipPointer_attribute Which,
                                  hipDeviceptr_t Ptr) {
  if (Array *Found = nullptr; Which == HIP_POINTER_ATTRIBUTE_MEMORY_TYPE &&
                              Array::find(Ptr, Found).ok())
    return finish(storeAs<unsigned>(Value, hipMemoryTypeArray));
  return withPlace(Ptr, [&](const Place &At) -> Status {
    switch (Which) {
    case HIP_POINTER_ATTRIBUTE_CONTEXT:
      return storeAs<hipCtx_t>(Value, contextOf(At.Block.Owner));
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
      return storeAs<unsigned>(Value, At.type());
    case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER:
      return storeAs<void *>(Value, At.onDevice());
    case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
      return At.onHost() ? storeAs<void *>(Value, At.onHost())
                         : Error::InvalidValue;
    case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
      return storeAs<bool>(Value, At.isManaged());
    case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
      return storeAs<int>(Value, At.Block.Owner->index());
    case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR:
      return storeAs<void *>(Value, At.Block.Base);
    case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
      return storeRangeSize(Value, At.Block.Size);
    case HIP_POINTER_ATTRIBUTE_MAPPED:
      return storeAs<bool>(Value, true);
    case HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS:
      return storeAs<unsigned>(Value,
                               At.Block.Kind == MemoryKind::Mapped
                                   ? At.Block.Flags
                                   : unsigned{hipMemAccessFlagsProtReadWrite});
    case HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS:
      return storeAs<bool>(Value, At.Block.IsSynchronous);
    case HIP_POINTER_ATTRIBUTE_BUFFER_ID:
      // AMD's has 32 bits, where CUDA's has 64.
      return storeAs<uint32_t>(Value, At.Block.Id);
    case HIP_POINTER_ATTRIBUTE_P2P_TOKENS:
    case HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE:
    case HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES:
    case HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
    case HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
      return Error::NotSupported;
    }
    return Error::InvalidValue;
  });
}

hipError_t hipPointerSetAttribute(const void *Value, hipPointer_attribute Which,
                                  hipDeviceptr_t Ptr) {
  if (!Value || !Ptr || Which != HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS)
    return finish(Error::InvalidValue);
  auto Set = [&](Place &At) {
    At.Block.IsSynchronous = *static_cast<const unsigned char *>(Value) != 0;
    addAllocation(At.Block);
    return Status();
  };
  return withPlace(Ptr, Set, toError(hipErrorInvalidDevicePointer));
}

hipError_t hipDrvPointerGetAttributes(unsigned Count,
                                      hipPointer_attribute *Which,
                                      void **Values, hipDeviceptr_t Ptr) {
  if (!Count || !Which || !Values)
    return finish(Error::InvalidValue);
  const std::optional<Place> At = placeOf(Ptr);
  for (unsigned Index = 0; Index != Count; ++Index) {
    const bool IsNull = Which[Index] == HIP_POINTER_ATTRIBUTE_HOST_POINTER &&
                        At && !At->onHost();
    if (hipError_t Code =
            IsNull ? finish(storeAs<void *>(Values[Index], nullptr))
                   : hipPointerGetAttribute(Values[Index], Which[Index], Ptr))
      return Code;
  }
  return hipSuccess;
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t *Base, size_t *Bytes,
                                 hipDeviceptr_t Ptr) {
  auto Describe = [&](const Place &At) {
    if (Base)
      *Base = At.Block.Base;
    if (Bytes)
      *Bytes = At.Block.Size;
    return Status();
  };
  return withPlace(Ptr, Describe, Error::NotFound);
}

hipError_t hipMemPtrGetInfo(void *Ptr, size_t *Bytes) {
  return withPlace(
      Ptr, [&](const Place &At) { return store(Bytes, At.Block.Size); });
}

hipError_t hipHostGetDevicePointer(void **DevicePtr, void *HostPtr,
                                   unsigned Flags) {
  return withPlace(HostPtr, [&](const Place &At) {
    HIPSHOT_TRY(require(Flags == 0));
    return store(DevicePtr, At.onDevice());
  });
}

hipError_t hipHostGetFlags(unsigned *Flags, void *HostPtr) {
  return withPlace(HostPtr, [&](const Place &At) {
    HIPSHOT_TRY(require(At.type() == hipMemoryTypeHost));
    return store(Flags, At.Block.Flags);
  });
}

hipError_t hipMemPrefetchAsync(const void *Ptr, size_t Bytes, int Index,
                               hipStream_t Handle) {
  return withStream(Handle, [&](Stream &On) {
    HIPSHOT_TRY(checkHintRange(Ptr, Bytes));
    Device *Destination = nullptr;
    HIPSHOT_TRY(findDeviceOrHost(Index, Destination));
    noteHint({Hint::LastPrefetch}, Ptr, Bytes, Index);
    std::optional<Place> At = placeOf(Ptr);
    return At && At->isManaged() ? On.prefetch(Ptr, Bytes, Destination)
                                 : Status();
  });
}

// The advice changes no result, and is only kept to be read back.
hipError_t hipMemAdvise(const void *Ptr, size_t Bytes, hipMemoryAdvise Advice,
                        int Index) {
  return withCurrentDevice([&](Device &) -> Status {
    HIPSHOT_TRY(checkHintRange(Ptr, Bytes));
    const std::optional<Place> At = placeOf(Ptr);
    HIPSHOT_TRY(requireAsAmd(!At || At->takesHints() || At->onHost()));
    auto Note = [&](Hint Which, hipMemoryAdvise Setting, int Value) {
      noteHint(Which, Ptr, Bytes,
               Advice == Setting ? std::optional(Value) : std::nullopt);
      return Status();
    };
    if (Advice == hipMemAdviseSetReadMostly ||
        Advice == hipMemAdviseUnsetReadMostly)
      return Note({Hint::ReadMostly}, hipMemAdviseSetReadMostly, 1);
    Device *Named = nullptr;
    HIPSHOT_TRY(findDeviceOrHost(Index, Named));
    switch (Advice) {
    case hipMemAdviseSetPreferredLocation:
    case hipMemAdviseUnsetPreferredLocation:
      return Note({Hint::PreferredLocation}, hipMemAdviseSetPreferredLocation,
                  Index);
    case hipMemAdviseSetAccessedBy:
    case hipMemAdviseUnsetAccessedBy:
      return Note({Hint::AccessedBy, Index}, hipMemAdviseSetAccessedBy, 1);
    case hipMemAdviseSetCoarseGrain:
    case hipMemAdviseUnsetCoarseGrain:
      return Note({Hint::CoarseGrain}, hipMemAdviseSetCoarseGrain,
                  hipMemRangeCoherencyModeCoarseGrain);
    default:
      return Error::InvalidValue;
    }
  });
}

hipError_t hipMemRangeGetAttribute(void *Value, size_t ValueBytes,
                                   hipMemRangeAttribute Which, const void *Ptr,
                                   size_t Bytes) {
  return withPlace(Ptr, [&](const Place &At) {
    HIPSHOT_TRY(require(Value && ValueBytes != 0 &&
                        ValueBytes % sizeof(int) == 0 && Bytes != 0 &&
                        At.holds(Bytes)));
    HIPSHOT_TRY(
        require(At.takesHints() || Which == hipMemRangeAttributeCoherencyMode));
    return readHint({static_cast<int *>(Value), ValueBytes / sizeof(int)},
                    Which, At, Bytes);
  });
}

hipError_t hipMemRangeGetAttributes(void **Values, size_t *ValueBytes,
                                    hipMemRangeAttribute *Which, size_t Count,
                                    const void *Ptr, size_t Bytes) {
  if (!Values || !ValueBytes || !Which || !Count)
    return finish(Error::InvalidValue);
  for (size_t Index = 0; Index != Count; ++Index)
    if (hipError_t Code = hipMemRangeGetAttribute(
            Values[Index], ValueBytes[Index], Which[Index], Ptr, Bytes))
      return Code;
  return hipSuccess;
}

// As on AMD's runtime, managed memory stays open to every stream.
hipError_t hipStreamAttachMemAsync(hipStream_t Handle, void *Ptr, size_t Bytes,
                                   unsigned Flags) {
  return withStream(Handle, [&](Stream &On) {
    std::optional<Place> At = placeOf(Ptr);
    HIPSHOT_TRY(
        require(At ? Bytes == 0 || Bytes == At->Block.Size
                   : Ptr && Bytes && On.device().info().PageableMemoryAccess));
    return require(Flags == hipMemAttachGlobal || Flags == hipMemAttachHost ||
                   (Flags == hipMemAttachSingle && Handle));
  });
}
