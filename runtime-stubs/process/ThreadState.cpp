#include "process/ThreadState.h"

#include "process/Runtime.h"
#include "streams/StreamSet.h"
#include "support/Lifetime.h"

#include <utility>

namespace hipshot {

namespace {

/// Has no destructor, so that global destructors can still use it.
struct ThreadState {
  /// A ring, since an argument that throws leaves its configuration behind.
  struct {
    CallConfiguration Configuration;
    uint64_t Depth = 0;
  } Stack[MaxLaunchNesting];
  uint64_t Depth = 0;
  int DeviceIndex = 0;
  bool HasSetDevice = false;
  Error LastError = Error::None;
};

} // namespace

static constinit thread_local ThreadState ThisThread;

Status currentDevice(Device *&Result) {
  return findDevice(ThisThread.DeviceIndex, Result);
}

Status setCurrentDevice(int Index) {
  HIPSHOT_TRY(checkNotCutOff());
  Device *Chosen = nullptr;
  HIPSHOT_TRY(findDevice(Index, Chosen));
  ThisThread.DeviceIndex = Index;
  ThisThread.HasSetDevice = true;
  return Chosen->backend().select();
}

void setDefaultDevice(int Index) {
  if (!ThisThread.HasSetDevice)
    ThisThread.DeviceIndex = Index;
}

Status findStream(void *Handle, Stream *&Result) {
  constexpr uintptr_t Legacy = 1, PerThread = 2;
  auto Value = reinterpret_cast<uintptr_t>(Handle);
  Result = Value > PerThread ? Stream::fromHandle(Handle) : nullptr;
  if (Result)
    return {};
  Device *Current = nullptr;
  HIPSHOT_TRY(currentDevice(Current));
  if (Value <= Legacy)
    return streamsOf(*Current).nullStream(Result);
  if (Value == PerThread)
    return streamsOf(*Current).perThreadStream(Result);
  if (streamsOf(*Current).adoptStream(Handle, Result).ok())
    return {};
  return {Error::InvalidHandle,
          "a stream was used that is destroyed or was never created; check "
          "the stream argument"};
}

Error conclude(const Status &Result) {
  if (!Result.ok() && Result.code() != Error::NotReady) [[unlikely]] {
    Result.print();
    ThisThread.LastError = Result.code();
  }
  return Result.code();
}

Error peekLastError() { return ThisThread.LastError; }

Error takeLastError() {
  return std::exchange(ThisThread.LastError, Error::None);
}

void pushConfiguration(const CallConfiguration &Configuration) {
  ThreadState &State = ThisThread;
  ++State.Depth;
  State.Stack[State.Depth % MaxLaunchNesting] = {Configuration, State.Depth};
}

Status popConfiguration(CallConfiguration &Result) {
  ThreadState &State = ThisThread;
  if (State.Depth == 0) [[unlikely]]
    return {Error::MissingConfiguration,
            "a kernel was called with no configuration; launch it with <<<>>>"};
  auto &Top = State.Stack[State.Depth % MaxLaunchNesting];
  if (Top.Depth != State.Depth--) [[unlikely]]
    return {Error::MissingConfiguration,
            "launches nest over " + std::to_string(MaxLaunchNesting) +
                " deep in each other's arguments; compute the arguments first"};
  Result = Top.Configuration;
  return {};
}

} // namespace hipshot
