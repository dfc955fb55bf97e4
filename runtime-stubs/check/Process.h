// Whether the process checks its kernels (docs/debugging.md). Checking starts
// once it is both wanted and possible, and never stops. Thread-safe.
#pragma once

#include "abi/SpirvChecks.h"

#include <atomic>
#include <cstddef>

namespace hipshot::checker {

/// Null until checking starts.
inline constinit std::atomic<State *> Started = nullptr;

/// Nothing else in this folder may be called before it, unless stated.
inline bool isOn() { return Started.load(std::memory_order_acquire); }

/// The program has code that was built with these Kinds. Callable at any time.
void request(uint32_t Kinds);
uint32_t requestedKinds();

/// A device has started whose kernels reach all of the process's memory, and
/// which runs that many blocks at once. Callable at any time.
void allow(unsigned BlocksAtOnce);

/// Zeros that take up memory only where they are touched. Like the checker's
/// other needs, it ends the process with a message if there is no room.
void *reserveZeros(size_t Bytes);
[[noreturn]] void runOutOfMemory();

} // namespace hipshot::checker
