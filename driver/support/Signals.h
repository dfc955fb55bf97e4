// Signals that would end the driver are held back until it has cleaned up.
#pragma once

namespace hipshot::driver {

void holdSignals();

/// Lets a signal that arrived meanwhile end the process.
void releaseSignals();

/// Sleeps until a child may have ended. Returns false if the driver was told
/// to stop instead.
bool awaitChild();

} // namespace hipshot::driver
