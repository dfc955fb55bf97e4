#include "process/Runtime.h"

#include "process/BackendChoice.h"
#include "support/Environment.h"
#include "support/Lifetime.h"
#include "trace/Trace.h"

#include <charconv>
#include <cstdlib>

namespace hipshot {

Runtime &Runtime::get() {
  static Runtime &Instance = *new Runtime;
  return Instance;
}

static std::optional<unsigned> readCopyThreads() {
  constexpr unsigned Most = 64;
  std::string_view Text = environment("HIPSHOT_COPY_THREADS");
  if (Text.empty())
    return std::nullopt;
  unsigned Count = 0;
  auto [End, Problem] = std::from_chars(Text.begin(), Text.end(), Count);
  if (End == Text.end() && Problem == std::errc() && Count <= Most)
    return Count;
  Status(Error::InvalidValue, "HIPSHOT_COPY_THREADS=" + std::string(Text) +
                                  " is ignored; give a number from 0 to " +
                                  std::to_string(Most))
      .print();
  return std::nullopt;
}

static DeviceSettings readSettings(const Backend &Chosen) {
  std::string_view Blocking = environment("HIP_LAUNCH_BLOCKING");
  bool LaunchesBlock = !Blocking.empty() && Blocking != "0";
  bool MayGather = !LaunchesBlock && environment("HIPSHOT_BATCH") != "0";
  return {Chosen.Architecture,
          LaunchesBlock,
          MayGather,
          environment("HIPSHOT_BATCH_TRANSFERS") != "0",
          environment("HIPSHOT_REUSE") != "0",
          readCopyThreads(),
          MayGather && environment("HIPSHOT_QUICK_WAITS") != "0"};
}

static void finishWork() {
  noteExiting();
  if (isCutOffAtExit())
    return;
  for (Device *Each : Device::all())
    if (Status Drained = Each->drain(); Drained.code() != Error::Deinitialized)
      Drained.print();
  if (Trace *Active = Trace::active())
    Active->finish();
}

Runtime::Runtime() {
  BackendDevices Found;
  Started = chooseBackend(Chosen, Found);
  if (!Started.ok())
    return;
  for (std::unique_ptr<BackendDevice> &Driver : Found)
    Device::add(std::move(Driver), readSettings(*Chosen));
  Devices = Device::all();
  noteDevicesStarted();
  Trace::start();

  // Registered after the driver's own handlers, so it runs before them.
  std::atexit(finishWork);
}

Status findDevice(int Index, Device *&Result) {
  Runtime &Process = Runtime::get();
  if (static_cast<size_t>(Index) >= Process.devices().size()) [[unlikely]]
    return Process.status().ok() ? Error::InvalidDevice : Process.status();
  Result = Process.devices()[Index];
  return {};
}

} // namespace hipshot
