// Choosing and configuring devices.
#include "api/Entry.h"
#include "streams/MemoryPool.h"

#include <bit>

using namespace hipshot;

static hipError_t setPeerAccess(int PeerIndex, bool Enable) {
  return withCurrentDevice([&](Device &On) -> Status {
    Device *Peer = nullptr;
    HIPSHOT_TRY(findDevice(PeerIndex, Peer));
    if (Peer == &On || !On.backend().canAccessPeer(Peer->backend()))
      return Error::InvalidDevice;
    return On.setPeerAccess(*Peer, Enable);
  });
}

hipError_t hipInit(unsigned Flags) {
  return withCurrentDevice([&](Device &) { return require(Flags == 0); });
}

hipError_t hipDriverGetVersion(int *Version) {
  return finish(store(Version, HIP_VERSION));
}

hipError_t hipRuntimeGetVersion(int *Version) {
  return finish(store(Version, HIP_VERSION));
}

hipError_t hipGetDeviceCount(int *Count) {
  Status Stored = store(Count, Runtime::get().devices().size());
  return finish(Stored.ok() ? Runtime::get().status() : Stored);
}

hipError_t hipGetDevice(int *Index) {
  return withCurrentDevice(
      [&](Device &On) { return store(Index, On.index()); });
}

hipError_t hipSetDevice(int Index) { return finish(setCurrentDevice(Index)); }

hipError_t hipSetValidDevices(int *Indices, int Count) {
  return withCurrentDevice([&](Device &) -> Status {
    HIPSHOT_TRY(require(size_t(Count) <= Device::all().size() &&
                        (Indices || Count == 0)));
    for (int Index : std::span(Indices, Count)) {
      Device *Named = nullptr;
      HIPSHOT_TRY(findDevice(Index, Named));
    }
    setDefaultDevice(Count == 0 ? 0 : Indices[0]);
    return {};
  });
}

hipError_t hipDeviceGet(hipDevice_t *Result, int Index) {
  return withDevice(Index, [&](Device &) { return store(Result, Index); });
}

hipError_t hipDeviceSynchronize() {
  return withCurrentDevice([](Device &On) {
    HIPSHOT_TRY(On.synchronize());
    return trimPools(On);
  });
}

hipError_t hipDeviceReset() {
  return withCurrentDevice([](Device &On) { return On.reset(); });
}

hipError_t hipGetDeviceFlags(unsigned *Flags) {
  return withCurrentDevice(
      [&](Device &On) { return store(Flags, On.Flags.load()); });
}

Status hipshot::setDeviceFlags(Device &On, unsigned Flags) {
  constexpr unsigned Known =
      hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax;
  unsigned Schedule = Flags & hipDeviceScheduleMask;
  HIPSHOT_TRY(require(!(Flags & ~Known) && std::popcount(Schedule) <= 1));
  On.Flags = Schedule;
  return {};
}

hipError_t hipSetDeviceFlags(unsigned Flags) {
  return withCurrentDevice(
      [&](Device &On) { return setDeviceFlags(On, Flags); });
}

static Status checkLimit(hipLimit_t Which) {
  if (unsigned(Which) <= hipLimitMallocHeapSize)
    return {};
  return followsAmd() ? toError(hipErrorUnsupportedLimit) : Error::InvalidValue;
}

hipError_t hipDeviceGetLimit(size_t *Value, hipLimit_t Which) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Value));
    HIPSHOT_TRY(checkLimit(Which));
    return On.backend().getLimit(static_cast<Limit>(Which), *Value);
  });
}

hipError_t hipDeviceSetLimit(hipLimit_t Which, size_t Value) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(checkLimit(Which));
    return On.setLimit(static_cast<Limit>(Which), Value);
  });
}

// As on AMD's runtime, the cache and bank settings are hints without effect.

hipError_t hipDeviceGetCacheConfig(hipFuncCache_t *Config) {
  return finish(store(Config, hipFuncCachePreferNone));
}

hipError_t hipDeviceSetCacheConfig(hipFuncCache_t Config) {
  return finish(require(unsigned(Config) <= hipFuncCachePreferEqual));
}

hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig *Config) {
  return finish(store(Config, hipSharedMemBankSizeFourByte));
}

hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig Config) {
  return finish(require(unsigned(Config) <= hipSharedMemBankSizeEightByte));
}

hipError_t hipDeviceCanAccessPeer(int *CanAccess, int Index, int PeerIndex) {
  return withDevice(Index, [&](Device &On) {
    Device *Peer = nullptr;
    HIPSHOT_TRY(findDevice(PeerIndex, Peer));
    return store(CanAccess,
                 Peer != &On && On.backend().canAccessPeer(Peer->backend()));
  });
}

hipError_t hipDeviceEnablePeerAccess(int Peer, unsigned Flags) {
  return Flags ? finish(Error::InvalidValue) : setPeerAccess(Peer, true);
}

hipError_t hipDeviceDisablePeerAccess(int Peer) {
  return setPeerAccess(Peer, false);
}

hipError_t hipDeviceGetP2PAttribute(int *Value, hipDeviceP2PAttr Which,
                                    int Index, int PeerIndex) {
  return withDevice(Index, [&](Device &On) -> Status {
    HIPSHOT_TRY(require(Value && unsigned(Which) <=
                                     hipDevP2PAttrHipArrayAccessSupported));
    Device *Peer = nullptr;
    HIPSHOT_TRY(findDevice(PeerIndex, Peer));
    if (Peer == &On)
      return Error::InvalidDevice;
    // Links are not ranked, and no more than plain access is promised.
    return store(Value, Which == hipDevP2PAttrAccessSupported &&
                            On.backend().canAccessPeer(Peer->backend()));
  });
}

hipError_t hipExtGetLinkTypeAndHopCount(int Index, int PeerIndex,
                                        uint32_t *Type, uint32_t *Hops) {
  if (!Type || !Hops || Index == PeerIndex || Index < 0 || PeerIndex < 0)
    return finish(Error::InvalidValue);
  return withDevice(Index, [&](Device &On) {
    Device *Peer = nullptr;
    HIPSHOT_TRY(findDevice(PeerIndex, Peer));
    return On.backend().describeLink(Peer->backend(), *Type, *Hops);
  });
}
