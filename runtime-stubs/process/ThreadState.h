// Each thread's view of the runtime: its device, its last error and its pending
// launch configurations. It also serves global destructors.
#pragma once

#include "streams/Stream.h"

namespace hipshot {

/// How deep launches may nest in each other's arguments.
inline constexpr size_t MaxLaunchNesting = 64;

/// The calling thread's device, at first number 0.
Status currentDevice(Device *&Result);
Status setCurrentDevice(int Index);
/// Sets the device of a thread that has never set one.
void setDefaultDevice(int Index);

/// Handle is what a program holds: null, hipStreamLegacy (1),
/// hipStreamPerThread (2) or a Stream::handle(). Takes no lock.
Status findStream(void *Handle, Stream *&Result);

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
