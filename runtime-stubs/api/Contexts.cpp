// A context is the address of a device. Each thread has a stack of them, whose
// top is its current device.
#include "api/Entry.h"
#include "memory/Allocations.h"

using namespace hipshot;

static thread_local std::vector<Device *> Contexts;

static Status findContext(hipCtx_t Context, Device *&Result) {
  HIPSHOT_TRY(Runtime::get().status());
  for (Device *Candidate : Runtime::get().devices()) {
    if (contextOf(Candidate) == Context) {
      Result = Candidate;
      return {};
    }
  }
  return toError(hipErrorInvalidContext);
}

static Status push(Device &Next) {
  Contexts.push_back(&Next);
  return setCurrentDevice(Next.index());
}

static Status pop() {
  Contexts.pop_back();
  return Contexts.empty() ? Status()
                          : setCurrentDevice(Contexts.back()->index());
}

template <class Function>
static hipError_t withContext(hipCtx_t Context, Function Body) {
  return withFound(findContext, Context, Body);
}

hipError_t hipCtxCreate(hipCtx_t *Context, unsigned Flags, hipDevice_t Index) {
  return withDevice(Index, [&](Device &On) {
    HIPSHOT_TRY(store(Context, contextOf(&On)));
    On.Flags = Flags & hipDeviceScheduleMask;
    return push(On);
  });
}

hipError_t hipCtxDestroy(hipCtx_t Context) {
  if (!Context)
    return finish(Error::InvalidValue);
  return withContext(Context, [](Device &On) {
    return !Contexts.empty() && Contexts.back() == &On ? pop() : Status();
  });
}

hipError_t hipCtxPushCurrent(hipCtx_t Context) {
  return withContext(Context, push);
}

hipError_t hipCtxPopCurrent(hipCtx_t *Context) {
  if (Contexts.empty())
    return finish(toError(hipErrorInvalidContext));
  if (Context)
    *Context = contextOf(Contexts.back());
  return finish(pop());
}

hipError_t hipCtxGetCurrent(hipCtx_t *Context) {
  return withCurrentDevice(
      [&](Device &On) { return store(Context, contextOf(&On)); });
}

hipError_t hipCtxSetCurrent(hipCtx_t Context) {
  if (!Context)
    return finish(Contexts.empty() ? Status() : pop());
  return withContext(Context, [](Device &On) {
    if (!Contexts.empty())
      Contexts.pop_back();
    return push(On);
  });
}

hipError_t hipCtxGetDevice(hipDevice_t *Index) { return hipGetDevice(Index); }

hipError_t hipCtxSynchronize() { return hipDeviceSynchronize(); }

hipError_t hipCtxGetApiVersion(hipCtx_t Context, int *Version) {
  return withContext(Context,
                     [&](Device &) { return store(Version, HIP_VERSION); });
}

hipError_t hipCtxGetFlags(unsigned *Flags) { return hipGetDeviceFlags(Flags); }

hipError_t hipCtxGetCacheConfig(hipFuncCache_t *Config) {
  return hipDeviceGetCacheConfig(Config);
}

hipError_t hipCtxSetCacheConfig(hipFuncCache_t Config) {
  return hipDeviceSetCacheConfig(Config);
}

hipError_t hipCtxGetSharedMemConfig(hipSharedMemConfig *Config) {
  return hipDeviceGetSharedMemConfig(Config);
}

hipError_t hipCtxSetSharedMemConfig(hipSharedMemConfig Config) {
  return hipDeviceSetSharedMemConfig(Config);
}

hipError_t hipCtxEnablePeerAccess(hipCtx_t Peer, unsigned Flags) {
  Device *Found = nullptr;
  Status Result = findContext(Peer, Found);
  return Result.ok() ? hipDeviceEnablePeerAccess(Found->index(), Flags)
                     : finish(Result);
}

hipError_t hipCtxDisablePeerAccess(hipCtx_t Peer) {
  Device *Found = nullptr;
  Status Result = findContext(Peer, Found);
  return Result.ok() ? hipDeviceDisablePeerAccess(Found->index())
                     : finish(Result);
}

hipError_t hipDevicePrimaryCtxGetState(hipDevice_t Index, unsigned *Flags,
                                       int *Active) {
  return withDevice(Index, [&](Device &On) {
    HIPSHOT_TRY(store(Flags, On.Flags.load()));
    return store(Active, On.isInUse() || !listAllocations(On).empty());
  });
}

hipError_t hipDevicePrimaryCtxSetFlags(hipDevice_t Index, unsigned Flags) {
  return withDevice(Index,
                    [&](Device &On) { return setDeviceFlags(On, Flags); });
}

hipError_t hipDevicePrimaryCtxReset(hipDevice_t Index) {
  return withDevice(Index, [](Device &On) { return On.reset(); });
}

hipError_t hipDevicePrimaryCtxRetain(hipCtx_t *Context, hipDevice_t Index) {
  return withDevice(Index,
                    [&](Device &On) { return store(Context, contextOf(&On)); });
}

// A device lives as long as the process, so there is no count to keep.
hipError_t hipDevicePrimaryCtxRelease(hipDevice_t Index) {
  return withDevice(Index, [](Device &) { return Status(); });
}
