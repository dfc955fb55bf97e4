#include "api/Entry.h"
#include "streams/StreamSet.h"

#include <hipshot/interop.h>

using namespace hipshot;

namespace {

/// Owns itself from when it is queued until it has run.
struct StreamCallback {
  hipStreamCallback_t Function;
  hipStream_t Handle;
  void *Data;

  static void runOnce(void *Self) {
    std::unique_ptr<StreamCallback> Callback(
        static_cast<StreamCallback *>(Self));
    Callback->Function(Callback->Handle, hipSuccess, Callback->Data);
  }
};

} // namespace

Status hipshot::findGivenStream(void *Handle, Stream *&Result) {
  Status Found = findStream(Handle, Result);
  if (Found.code() == Error::InvalidHandle) [[unlikely]]
    return {toError(hipErrorContextIsDestroyed), std::string(Found.message())};
  return Found;
}

hipError_t hipStreamCreate(hipStream_t *Handle) {
  return hipStreamCreateWithPriority(Handle, hipStreamDefault, 0);
}

hipError_t hipStreamCreateWithFlags(hipStream_t *Handle, unsigned Flags) {
  return hipStreamCreateWithPriority(Handle, Flags, 0);
}

hipError_t hipStreamCreateWithPriority(hipStream_t *Handle, unsigned Flags,
                                       int Priority) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Handle && Flags <= hipStreamNonBlocking));
    Stream *Created = nullptr;
    HIPSHOT_TRY(streamsOf(On).createStream(Flags ? StreamKind::NonBlocking
                                                 : StreamKind::Blocking,
                                           Priority, Created));
    return store(Handle, Created->handle());
  });
}

static std::vector<uint32_t> fullMask(const Device &On) {
  const int Count = On.info().Multiprocessors;
  std::vector<uint32_t> Mask(Count / 32, UINT32_MAX);
  if (Count % 32 != 0)
    Mask.push_back((1U << Count % 32) - 1);
  return Mask;
}

hipError_t hipExtStreamCreateWithCUMask(hipStream_t *Handle, uint32_t Words,
                                        const uint32_t *Given) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Handle && Given && Words != 0));
    const std::vector<uint32_t> Full = fullMask(On);
    std::vector<uint32_t> Mask = Full;
    for (size_t Index = 0; Index != Mask.size(); ++Index)
      Mask[Index] &= Index < Words ? Given[Index] : 0;
    // As on AMD's runtime, a mask that names none means all.
    Stream *Created = nullptr;
    HIPSHOT_TRY(
        Mask == Full || Mask == std::vector<uint32_t>(Mask.size())
            ? streamsOf(On).createStream(StreamKind::Blocking, 0, Created)
            : streamsOf(On).createMaskedStream(Mask, Created));
    return store(Handle, Created->handle());
  });
}

hipError_t hipExtStreamGetCUMask(hipStream_t Handle, uint32_t Words,
                                 uint32_t *Result) {
  return withStream(Handle, [&](Stream &On) -> Status {
    const std::vector<uint32_t> Mask =
        On.Mask.empty() ? fullMask(On.device()) : On.Mask;
    HIPSHOT_TRY(require(Result && Words != 0 && Words >= Mask.size()));
    std::ranges::copy(Mask, Result);
    return {};
  });
}

hipError_t hipDeviceGetStreamPriorityRange(int *Least, int *Greatest) {
  return withCurrentDevice([&](Device &On) {
    if (Least)
      *Least = On.info().LeastPriority;
    if (Greatest)
      *Greatest = On.info().GreatestPriority;
    return Status();
  });
}

/// For the calls whose code for a stream that does not exist differs on AMD.
template <class Function>
static hipError_t withStreamAsBuilt(hipStream_t Handle, Function Body) {
  return followsAmd() ? withStream(Handle, Body)
                      : withStreamHandle(Handle, Body);
}

hipError_t hipStreamDestroy(hipStream_t Handle) {
  if (!Handle || Handle == hipStreamLegacy || Handle == hipStreamPerThread)
    return finish(Error::InvalidHandle);
  return withStreamAsBuilt(
      Handle, [](Stream &On) { return streamsOf(On.device()).destroy(On); });
}

hipError_t hipStreamGetFlags(hipStream_t Handle, unsigned *Flags) {
  return withStream(Handle, [&](Stream &On) {
    return store(Flags, On.kind() == StreamKind::NonBlocking
                            ? hipStreamNonBlocking
                            : hipStreamDefault);
  });
}

hipError_t hipStreamGetPriority(hipStream_t Handle, int *Priority) {
  return withStream(Handle,
                    [&](Stream &On) { return store(Priority, On.priority()); });
}

hipError_t hipStreamGetDevice(hipStream_t Handle, hipDevice_t *Index) {
  return withStream(
      Handle, [&](Stream &On) { return store(Index, On.device().index()); });
}

int hipGetStreamDeviceId(hipStream_t Handle) {
  Stream *Found = nullptr;
  return findStream(Handle, Found).ok() ? Found->device().index() : -1;
}

hipError_t hipshotStreamGetNative(hipStream_t Handle, void **Native) {
  return withStreamHandle(Handle, [&](Stream &On) {
    HIPSHOT_TRY(require(Native));
    return On.shareNativeHandle(*Native);
  });
}

hipError_t hipshotStreamBeginNative(hipStream_t Handle, void **Native) {
  return withStreamHandle(Handle, [&](Stream &On) {
    HIPSHOT_TRY(require(Native));
    return On.beginNative(*Native);
  });
}

hipError_t hipshotStreamEndNative(hipStream_t Handle, void *Native,
                                  const char *Name) {
  return withStreamHandle(Handle, [&](Stream &On) {
    HIPSHOT_TRY(require(Name));
    return On.endNative(Native, Name);
  });
}

hipError_t hipshotTrustLibrary(const char *Prefix) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Prefix && *Prefix));
    On.backend().trustLibrary(Prefix);
    return Status();
  });
}

hipError_t hipStreamQuery(hipStream_t Handle) {
  return withStreamAsBuilt(Handle, [](Stream &On) { return On.query(); });
}

hipError_t hipStreamSynchronize(hipStream_t Handle) {
  return withStream(Handle, [](Stream &On) { return On.synchronize(); });
}

hipError_t hipStreamWaitEvent(hipStream_t Handle, hipEvent_t EventHandle,
                              unsigned Flags) {
  return withStreamOrAmdsHandle(Handle, [&](Stream &On) {
    Event *Awaited = nullptr;
    HIPSHOT_TRY(findEvent(EventHandle, Awaited));
    HIPSHOT_TRY(require(Flags == 0));
    return On.wait(*Awaited);
  });
}

hipError_t hipLaunchHostFunc(hipStream_t Handle, hipHostFn_t Function,
                             void *Data) {
  return withStream(Handle, [&](Stream &On) {
    HIPSHOT_TRY(require(Function));
    return On.call({Function, Data});
  });
}

hipError_t hipStreamAddCallback(hipStream_t Handle,
                                hipStreamCallback_t Function, void *Data,
                                unsigned Flags) {
  return withStream(Handle, [&](Stream &On) {
    HIPSHOT_TRY(require(Function && Flags == 0));
    auto *Callback = new StreamCallback{Function, Handle, Data};
    // Unlike call(), this refuses a capture, whose graph could run it twice.
    Status Result = On.callOnce({StreamCallback::runOnce, Callback});
    if (!Result.ok())
      delete Callback;
    return Result;
  });
}
