// Memory pools, and allocating from them in stream order.
#include "api/Entry.h"
#include "graph/Capture.h"
#include "streams/MemoryPool.h"

using namespace hipshot;

static Status storePool(hipMemPool_t *Handle, MemoryPool &Pool) {
  return store(Handle, static_cast<void *>(&Pool));
}

/// For the calls whose code for a device that does not exist differs on AMD.
static Status findPoolsDevice(int Index, Device *&Result) {
  Status Found = findDevice(Index, Result);
  HIPSHOT_TRY(requireAsAmd(Found.code() != Error::InvalidDevice));
  return Found;
}

/// Calls Visitor with the field that holds an attribute.
template <class Function>
static hipError_t withAttribute(hipMemPool_t Handle, hipMemPoolAttr Which,
                                Function Visitor) {
  auto Select = [&](PoolState &State) -> Status {
    switch (Which) {
    case hipMemPoolReuseFollowEventDependencies:
      return Visitor(State.ReuseAfterEvents);
    case hipMemPoolReuseAllowOpportunistic:
      return Visitor(State.ReuseFinished);
    case hipMemPoolReuseAllowInternalDependencies:
      return Visitor(State.ReuseByWaiting);
    case hipMemPoolAttrReleaseThreshold:
      return Visitor(State.ReleaseThreshold);
    case hipMemPoolAttrReservedMemCurrent:
      return Visitor(State.Reserved);
    case hipMemPoolAttrReservedMemHigh:
      return Visitor(State.ReservedHigh);
    case hipMemPoolAttrUsedMemCurrent:
      return Visitor(State.Used);
    case hipMemPoolAttrUsedMemHigh:
      return Visitor(State.UsedHigh);
    }
    return Error::InvalidValue;
  };
  return withFound(findPool, Handle,
                   [&](MemoryPool &Pool) { return visitState(Pool, Select); });
}

static Status allocateAsync(MemoryPool &Pool, Stream &On, size_t Bytes,
                            void *&Result) {
  Capture *Open = Capture::of(On);
  return Open ? Open->allocate(On, Bytes, Result)
              : allocateInOrder(Pool, On, Bytes, Result);
}

hipError_t hipMallocAsync(void **Ptr, size_t Bytes, hipStream_t Handle) {
  return withStreamOrAmdsHandle(Handle, [&](Stream &On) {
    HIPSHOT_TRY(require(Ptr));
    return allocateAsync(currentPool(On.device()), On, Bytes, *Ptr);
  });
}

hipError_t hipMallocFromPoolAsync(void **Ptr, size_t Bytes,
                                  hipMemPool_t PoolHandle, hipStream_t Handle) {
  return withStreamOrAmdsHandle(Handle, [&](Stream &On) {
    HIPSHOT_TRY(require(Ptr));
    MemoryPool *Pool = nullptr;
    HIPSHOT_TRY(findPool(PoolHandle, Pool));
    return allocateAsync(*Pool, On, Bytes, *Ptr);
  });
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *Handle, int Index) {
  return withDevice(
      Index, [&](Device &On) { return storePool(Handle, defaultPool(On)); });
}

hipError_t hipDeviceGetMemPool(hipMemPool_t *Handle, int Index) {
  return withFound(findPoolsDevice, Index, [&](Device &On) {
    return storePool(Handle, currentPool(On));
  });
}

hipError_t hipDeviceSetMemPool(int Index, hipMemPool_t Handle) {
  return withFound(findPoolsDevice, Index, [&](Device &On) {
    MemoryPool *Pool = nullptr;
    HIPSHOT_TRY(findPool(Handle, Pool));
    return setCurrentPool(On, *Pool);
  });
}

hipError_t hipMemPoolCreate(hipMemPool_t *Handle,
                            const hipMemPoolProps *Wanted) {
  if (!Handle || !Wanted || Wanted->allocType != hipMemAllocationTypePinned ||
      Wanted->location.type != hipMemLocationTypeDevice)
    return finish(Error::InvalidValue);
  if (Wanted->handleTypes != hipMemHandleTypeNone)
    return finish({Error::NotSupported, "memory pools cannot be shared between "
                                        "processes; use hipMemHandleTypeNone"});
  return withFound(findPoolsDevice, Wanted->location.id, [&](Device &On) {
    return storePool(Handle, createPool(On, Wanted->maxSize));
  });
}

hipError_t hipMemPoolDestroy(hipMemPool_t Handle) {
  return withFound(findPool, Handle, destroyPool);
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t Handle, hipMemPoolAttr Which,
                                  void *Value) {
  return withAttribute(Handle, Which, [&]<class T>(T &Field) {
    return store(static_cast<T *>(Value), Field);
  });
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t Handle, hipMemPoolAttr Which,
                                  void *Value) {
  bool Count = Which == hipMemPoolAttrReservedMemCurrent ||
               Which == hipMemPoolAttrUsedMemCurrent;
  bool HighMark = Which == hipMemPoolAttrReservedMemHigh ||
                  Which == hipMemPoolAttrUsedMemHigh;
  return withAttribute(Handle, Which, [&]<class T>(T &Field) {
    const T *Given = static_cast<const T *>(Value);
    // A high-water mark can only be cleared.
    HIPSHOT_TRY(require(Given && !Count && (!HighMark || *Given == 0)));
    return store(&Field, *Given);
  });
}

hipError_t hipMemPoolTrimTo(hipMemPool_t Handle, size_t BytesToKeep) {
  return withFound(findPool, Handle, [&](MemoryPool &Pool) {
    return trimPool(Pool, BytesToKeep, /*SpareBusy=*/followsAmd());
  });
}

/// A pool's blocks are ordinary allocations, which a peer reaches all or none
/// of.
static Status grantAccess(MemoryPool &Pool, const hipMemAccessDesc &Given) {
  HIPSHOT_TRY(require(Given.location.type == hipMemLocationTypeDevice));
  HIPSHOT_TRY(checkAccess(Given.flags));
  Device *Peer = nullptr, &Owner = deviceOf(Pool);
  HIPSHOT_TRY(findDevice(Given.location.id, Peer));
  const bool Grants = Given.flags != hipMemAccessFlagsProtNone;
  if (Peer == &Owner)
    return Given.flags == hipMemAccessFlagsProtReadWrite ? Error::None
                                                         : Error::InvalidDevice;
  if (Grants) {
    if (!Peer->backend().canAccessPeer(Owner.backend()))
      return Error::InvalidDevice;
    if (Status Enabled = Peer->setPeerAccess(Owner, true);
        Enabled.code() != Error::PeerAccessAlreadyEnabled)
      HIPSHOT_TRY(Enabled);
  }
  return visitState(Pool, [&](PoolState &State) {
    const uint64_t Bit = uint64_t{1} << Peer->index();
    return store(&State.Peers, Grants ? State.Peers | Bit : State.Peers & ~Bit);
  });
}

hipError_t hipMemPoolSetAccess(hipMemPool_t Handle,
                               const hipMemAccessDesc *Given, size_t Count) {
  return withFound(findPool, Handle, [&](MemoryPool &Pool) -> Status {
    HIPSHOT_TRY(require(Given || Count == 0));
    if (Count > Device::all().size())
      return Error::InvalidDevice;
    for (const hipMemAccessDesc &Each : std::span(Given, Count))
      HIPSHOT_TRY(grantAccess(Pool, Each));
    return {};
  });
}

hipError_t hipMemPoolGetAccess(hipMemAccessFlags *Result, hipMemPool_t Handle,
                               hipMemLocation *Location) {
  return withFound(findPool, Handle, [&](MemoryPool &Pool) {
    Device *Asker = nullptr;
    HIPSHOT_TRY(require(Location &&
                        Location->type == hipMemLocationTypeDevice &&
                        findDevice(Location->id, Asker).ok()));
    return visitState(Pool, [&](PoolState &State) {
      const bool Has =
          Asker == &deviceOf(Pool) || (State.Peers >> Asker->index() & 1);
      return store(Result, Has ? hipMemAccessFlagsProtReadWrite
                               : hipMemAccessFlagsProtNone);
    });
  });
}
