// Where the process is in its life, and when it can no longer use a device.
// Thread-safe, starts nothing, and takes no lock.
#pragma once

#include "support/Status.h"

namespace hipshot {

bool isExiting();
void noteExiting();

/// From now on a forked child is cut off: it has none of the driver's threads.
void noteDevicesStarted();

/// Call from whatever runs as a thread or the process ends. A thread that exits
/// from a signal handler may hold any lock, and one that exits from a host
/// function holds up its stream, so this cuts it off. Returns whether the
/// calling thread is cut off.
bool isCutOffAtExit();

/// Fails if the calling thread is cut off.
Status checkNotCutOff();

/// Runs one of the program's host functions.
void runHostFunction(void (*Function)(void *), void *Data);

} // namespace hipshot
