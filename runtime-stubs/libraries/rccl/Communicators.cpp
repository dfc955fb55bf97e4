// The functions that queue no work. Each is defined where the header has it.
#include "libraries/common/Platform.h"
#include "libraries/common/StreamWork.h"
#include "libraries/rccl/Nccl.h"

using namespace hipshot::libraries;
using namespace hipshot::libraries::collective;

template <const char *Symbol, class... Types>
static ncclResult_t passed(Types... Arguments) {
  return forward(Symbol, Arguments...);
}

template <const char *Symbol, class... Types>
static ncclResult_t amdOnly(Types... Arguments) {
  return platform() == Platform::Amd ? forward(Symbol, Arguments...)
                                     : unsupported(Symbol);
}

/// A communicator that does not block queues its work after the call has
/// returned, where no stream of ours would see it.
template <class T> static bool asksNotToBlock([[maybe_unused]] T Argument) {
  if constexpr (requires { Argument->blocking; })
    return Argument && Argument->blocking == 0;
  return false;
}

/// It is on its parent's device if the first argument is one, and otherwise on
/// the thread's.
template <const char *Symbol, class... Types>
static ncclResult_t creating(Types... Arguments) {
  if (platform() != Platform::Nvidia)
    return forward(Symbol, Arguments...);
  if ((asksNotToBlock(Arguments) || ...))
    return unsupported(Symbol);
  const std::tuple All(Arguments...);
  int Device = 0;
  if constexpr ((std::is_same_v<Types, ncclComm_t> || ...)) {
    if (const ncclResult_t Found = findDevice(std::get<0>(All), Device))
      return Found;
  } else if (hipGetDevice(&Device) != hipSuccess || !makeContextCurrent()) {
    return ncclUnhandledCudaError;
  }
  ncclComm_t *Made = std::get<ncclComm_t *>(All);
  return inGroup(Symbol, [&] {
    const ncclResult_t Result = forward(Symbol, Arguments...);
    if (Result == ncclSuccess)
      afterGroup([Made, Device] {
        if (*Made)
          rememberDevice(*Made, Device);
      });
    return Result;
  });
}

template <const char *Symbol> static ncclResult_t ending(ncclComm_t Doomed) {
  forgetDevice(Doomed);
  return forward(Symbol, Doomed);
}

// NOLINTBEGIN(readability-identifier-naming): the names are RCCL's.
#define EXPORT(Template, Symbol)                                               \
  static constexpr char Symbol##Name[] = #Symbol;                              \
  HIPSHOT_DEFINE_AS(Symbol, Template<Symbol##Name>)
EXPORT(passed, ncclGetUniqueId)
EXPORT(passed, ncclCommCount)
EXPORT(passed, ncclCommUserRank)
EXPORT(passed, ncclCommGetAsyncError)
EXPORT(passed, ncclRedOpCreatePreMulSum)
EXPORT(passed, ncclRedOpDestroy)
EXPORT(creating, ncclCommInitRank)
EXPORT(ending, ncclCommDestroy)
EXPORT(ending, ncclCommAbort)
#if NCCL_VERSION_CODE >= 21400
EXPORT(creating, ncclCommInitRankConfig)
EXPORT(passed, ncclCommFinalize)
#endif
#if NCCL_VERSION_CODE >= 21800
EXPORT(creating, ncclCommSplit)
EXPORT(amdOnly, mscclLoadAlgo)
EXPORT(amdOnly, mscclRunAlgo)
EXPORT(amdOnly, mscclUnloadAlgo)
#endif
#if NCCL_VERSION_CODE >= 21900
EXPORT(passed, ncclCommRegister)
EXPORT(passed, ncclCommDeregister)
#endif
#if NCCL_VERSION_CODE >= 22200
EXPORT(amdOnly, ncclGroupSimulateEnd)
#endif
#if NCCL_VERSION_CODE >= 22300
EXPORT(creating, ncclCommInitRankScalable)
#endif
#if NCCL_VERSION_CODE >= 22700
EXPORT(creating, ncclCommShrink)
EXPORT(amdOnly, ncclCommWindowRegister)
EXPORT(passed, ncclCommWindowDeregister)
#endif
#ifdef RCCL_ALLREDUCE_WITH_BIAS
EXPORT(amdOnly, ncclAllReduceWithBias)
#endif
#ifdef RCCL_MULTIRANKPERGPU
EXPORT(amdOnly, ncclCommInitRankMulti)
#endif
#undef EXPORT
// NOLINTEND(readability-identifier-naming)

ncclResult_t ncclCommInitAll(ncclComm_t *Made, int Count, const int *Chosen) {
  if (platform() != Platform::Nvidia)
    return forward(__func__, Made, Count, Chosen);
  if (!Made || Count < 0)
    return ncclInvalidArgument;
  auto DeviceOf = [&](int Rank) { return Chosen ? Chosen[Rank] : Rank; };
  // A rank that is left out would keep the others waiting.
  for (int Rank = 0; Rank != Count; ++Rank)
    if (!DeviceVisit(DeviceOf(Rank)))
      return ncclInvalidArgument;
  ncclUniqueId Id;
  if (const ncclResult_t Named = ncclGetUniqueId(&Id))
    return Named;
  return inGroup(__func__, [&] {
    ncclResult_t Result = ncclSuccess;
    for (int Rank = 0; Rank != Count && Result == ncclSuccess; ++Rank) {
      const DeviceVisit Visit(DeviceOf(Rank));
      Result = ncclCommInitRank(Made + Rank, Count, Id, Rank);
    }
    return Result;
  });
}

ncclResult_t ncclCommCuDevice(ncclComm_t Members, int *Device) {
  if (platform() != Platform::Nvidia)
    return forward(__func__, Members, Device);
  return Device ? findDevice(Members, *Device) : ncclInvalidArgument;
}

#if NCCL_VERSION_CODE >= 21900
// On NVIDIA the runtime must know the memory.
ncclResult_t ncclMemAlloc(void **Base, size_t Bytes) {
  if (platform() != Platform::Nvidia)
    return forward(__func__, Base, Bytes);
  return hipMalloc(Base, Bytes) ? ncclUnhandledCudaError : ncclSuccess;
}

ncclResult_t ncclMemFree(void *Base) {
  if (platform() != Platform::Nvidia)
    return forward(__func__, Base);
  return hipFree(Base) ? ncclUnhandledCudaError : ncclSuccess;
}
#endif

#if NCCL_VERSION_CODE >= 22700
void ncclResetDebugInit() {
  if (void *Found = findFunction(__func__))
    call(Found);
}
#endif

ncclResult_t ncclGetVersion(int *Version) {
  if (platform() == Platform::Amd || platform() == Platform::Nvidia)
    return forward(__func__, Version);
  if (Version)
    *Version = NCCL_VERSION_CODE;
  return Version ? ncclSuccess : ncclInvalidArgument;
}

const char *ncclGetLastError(ncclComm_t Members) {
  void *Found = findFunction(__func__);
  return Found ? callWith<const char *>(Found, std::array{toWord(Members)})
               : "";
}

const char *ncclGetErrorString(ncclResult_t Result) {
  // In the order of ncclResult_t.
  static constexpr const char *Texts[] = {"no error",
                                          "a call of the GPU's runtime failed",
                                          "a call of the system failed",
                                          "internal error",
                                          "invalid argument",
                                          "invalid usage",
                                          "another rank or the network failed",
                                          "the operation is in progress"};
  return size_t(Result) < std::size(Texts) ? Texts[Result]
                                           : "an unknown ncclResult_t";
}
