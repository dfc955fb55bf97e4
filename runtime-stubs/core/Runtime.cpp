#include "core/Runtime.h"

#include "core/BackendChoice.h"
#include "core/Device.h"
#include "core/Hooks.h"

#include <cstdlib>
#include <utility>

#include <unistd.h>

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
  Error LastError = Error::None;
};

} // namespace

static constinit thread_local ThreadState ThisThread;
static std::atomic<bool> Exiting = false;

std::string_view environment(const char *Name) {
  const char *Value = std::getenv(Name);
  return Value ? Value : "";
}

Runtime &Runtime::get() {
  static Runtime &Instance = *new Runtime;
  return Instance;
}

Runtime::Runtime() {
  std::string_view Blocking = environment("HIP_LAUNCH_BLOCKING");
  LaunchesBlock = !Blocking.empty() && Blocking != "0";
  MayGather = !LaunchesBlock && environment("HIPSHOT_BATCH") != "0";

  BackendDevices Found;
  Started = chooseBackend(Chosen, Found);
  if (!Started.ok())
    return;
  for (std::unique_ptr<BackendDevice> &Driver : Found)
    Devices.push_back(new Device(Devices.size(), std::move(Driver)));
  ActiveTracer = createTracer().release();

  // Registered after the driver's own handlers, so it runs before them.
  static const pid_t Process = getpid();
  std::atexit([] {
    Exiting = true;
    // A forked child has none of the threads that would finish the work.
    if (getpid() == Process)
      get().finish();
  });
}

void Runtime::finish() {
  for (Device *Each : Devices)
    if (Status Drained = Each->drain(); Drained.code() != Error::Deinitialized)
      Drained.print();
  if (ActiveTracer)
    ActiveTracer->finish();
}

bool Runtime::isExiting() { return Exiting.load(std::memory_order_relaxed); }

Status findDevice(int Index, Device *&Result) {
  Runtime &Process = Runtime::get();
  if (static_cast<size_t>(Index) >= Process.devices().size()) [[unlikely]]
    return Process.status().ok() ? Error::InvalidDevice : Process.status();
  Result = Process.devices()[Index];
  return {};
}

Status currentDevice(Device *&Result) {
  return findDevice(ThisThread.DeviceIndex, Result);
}

Status setCurrentDevice(int Index) {
  Device *Chosen = nullptr;
  HIPSHOT_TRY(findDevice(Index, Chosen));
  ThisThread.DeviceIndex = Index;
  return Chosen->backend().select();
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
