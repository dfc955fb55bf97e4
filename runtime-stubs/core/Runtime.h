// The process's devices, and each thread's view of them. The runtime starts on
// first use and is never destroyed, so it also serves global destructors.
#pragma once

#include "core/Backend.h"

namespace hipshot {

class Device;
class Tracer;

inline constexpr size_t MaxDevices = 64;
/// How deep launches may nest in each other's arguments.
inline constexpr size_t MaxLaunchNesting = 64;

/// Empty if the variable is not set.
std::string_view environment(const char *Name);

class Runtime {
public:
  /// Chooses the backend on the first call.
  static Runtime &get();

  /// Success, or why there is no device.
  const Status &status() const { return Started; }
  /// Only if there is a device.
  const Backend &backend() const { return *Chosen; }
  std::string_view backendName() const { return Chosen ? Chosen->Name : ""; }
  std::span<Device *const> devices() const { return Devices; }
  /// Null unless a trace is being written.
  Tracer *tracer() const { return ActiveTracer; }
  /// From HIP_LAUNCH_BLOCKING and HIPSHOT_BATCH.
  bool launchesBlock() const { return LaunchesBlock; }
  bool mayGather() const { return MayGather; }
  /// Does not start the runtime.
  static bool isExiting();

private:
  Runtime();
  void finish();

  Status Started;
  const Backend *Chosen = nullptr;
  std::vector<Device *> Devices;
  Tracer *ActiveTracer = nullptr;
  bool LaunchesBlock = false, MayGather = false;
};

Status findDevice(int Index, Device *&Result);

/// The calling thread's device, at first number 0.
Status currentDevice(Device *&Result);
Status setCurrentDevice(int Index);

/// Ends an API call: a failure other than NotReady is printed, and becomes the
/// calling thread's last error.
Error conclude(const Status &Result);
Error peekLastError();
Error takeLastError();

/// What `<<<>>>` gives. Stream is the handle that the program holds.
struct CallConfiguration {
  LaunchShape Shape;
  void *Stream = nullptr;
};

void pushConfiguration(const CallConfiguration &Configuration);
Status popConfiguration(CallConfiguration &Result);

} // namespace hipshot
