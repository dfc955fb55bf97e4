// Starts the process's devices on first use, and finishes their work at exit.
// The runtime is never destroyed, so it also serves global destructors.
#pragma once

#include "device/Device.h"

namespace hipshot {

class Runtime {
public:
  /// Chooses the backend on the first call.
  static Runtime &get();

  /// Success, or why there is no device.
  const Status &status() const { return Started; }
  std::string_view backendName() const { return Chosen ? Chosen->Name : ""; }
  std::span<Device *const> devices() const { return Devices; }

private:
  Runtime();

  Status Started;
  const Backend *Chosen = nullptr;
  std::span<Device *const> Devices;
};

Status findDevice(int Index, Device *&Result);

} // namespace hipshot
