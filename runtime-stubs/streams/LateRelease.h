// Frees device memory for callers that must not wait. Queued work may still use
// it, and a driver's own call to free it waits for every stream, so the device
// keeps it until a moment when it is idle. Thread-safe.
#pragma once

#include "memory/Allocations.h"

namespace hipshot {

/// To everyone else, Block is freed at once.
void releaseLate(const Allocation &Block);

/// Frees what the device has kept, if it is idle. Waits for it only if that has
/// grown to an eighth of its memory.
Status releaseKeptIfIdle(Device &On);

/// Frees what the device has kept, and waits for it if there is any.
Status releaseKept(Device &On);

} // namespace hipshot
