// What every entry point shares: finding the object behind a handle, and
// turning the core's Status into the code that the program sees.
#pragma once

#include "process/Runtime.h"
#include "process/ThreadState.h"
#include "support/Lifetime.h"

#include <hip/hip_runtime_api.h>
#include <hipshot/stand_in.h>

#include <type_traits>

namespace hipshot {

/// Of the rows that hipMallocPitch lays out.
inline constexpr size_t PitchAlignment = 256;

/// Ends an API call.
inline hipError_t finish(const Status &Result) {
  return Result.ok() ? hipSuccess : static_cast<hipError_t>(conclude(Result));
}

/// For the codes that only the API gives.
constexpr Error toError(hipError_t Code) { return static_cast<Error>(Code); }

/// Gives InvalidValue unless the arguments are Valid.
inline Status require(bool Valid) {
  return Valid ? Error::None : Error::InvalidValue;
}

/// Whether to refuse, with its codes, what AMD's runtime refuses and Hipshot
/// could do. A program that was built as if for AMD gets that.
inline bool followsAmd() { return hipshotUsesStandIn(); }

/// Gives InvalidValue if only AMD's runtime needs the arguments to be Valid.
inline Status requireAsAmd(bool Valid) {
  return require(Valid || !followsAmd());
}

/// Writes a result through a pointer that the program must have given.
template <class T, class U> Status store(T *Result, U Value) {
  HIPSHOT_TRY(require(Result));
  *Result = static_cast<T>(Value);
  return {};
}

/// Saturates, so that an absurd size fits nowhere.
inline size_t product(size_t Left, size_t Right) {
  size_t Result = 0;
  return __builtin_mul_overflow(Left, Right, &Result) ? SIZE_MAX : Result;
}

inline Status checkAccess(hipMemAccessFlags Flags) {
  return require(Flags == hipMemAccessFlagsProtNone ||
                 Flags == hipMemAccessFlagsProtRead ||
                 Flags == hipMemAccessFlagsProtReadWrite);
}

inline hipCtx_t contextOf(Device *Owner) {
  return reinterpret_cast<hipCtx_t>(Owner);
}

Status setDeviceFlags(Device &On, unsigned Flags);

/// The stream that Handle names for the calling code: null is the per-thread
/// stream if that code was compiled with -fgpu-default-stream=per-thread.
hipStream_t resolveDefaultStream(hipStream_t Handle);

/// As findStream, with AMD's code for a stream that does not exist.
Status findGivenStream(void *Handle, Stream *&Result);

// Each of these is a whole API call: it runs Body, which returns a Status, on
// the object that it finds.

template <class Key, class Object, class Function>
hipError_t withFound(Status (*Find)(Key, Object *&),
                     std::type_identity_t<Key> Handle, Function Body) {
  Object *Found = nullptr;
  Status Result = checkNotCutOff();
  if (Result.ok())
    Result = Find(Handle, Found);
  return finish(Result.ok() ? Body(*Found) : Result);
}

template <class Function> hipError_t withDevice(int Index, Function Body) {
  return withFound(findDevice, Index, Body);
}

template <class Function> hipError_t withCurrentDevice(Function Body) {
  Device *Found = nullptr;
  Status Result = checkNotCutOff();
  if (Result.ok())
    Result = currentDevice(Found);
  return finish(Result.ok() ? Body(*Found) : Result);
}

template <class Function>
hipError_t withStream(hipStream_t Handle, Function Body) {
  return withFound(findGivenStream, resolveDefaultStream(Handle), Body);
}

/// For the calls that promise InvalidHandle for a stream that does not exist.
template <class Function>
hipError_t withStreamHandle(hipStream_t Handle, Function Body) {
  return withFound(findStream, resolveDefaultStream(Handle), Body);
}

/// For the calls that give InvalidHandle on AMD's runtime, unlike the rest.
template <class Function>
hipError_t withStreamOrAmdsHandle(hipStream_t Handle, Function Body) {
  return followsAmd() ? withStreamHandle(Handle, Body)
                      : withStream(Handle, Body);
}

/// For a class that is Tracked.
template <class Object, class Function>
hipError_t with(void *Handle, Function Body) {
  return withFound(Object::find, Handle, Body);
}

} // namespace hipshot
