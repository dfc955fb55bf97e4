// Where allocations used to be, so that a later use can be refused.
// Thread-safe.
#pragma once

#include "memory/Allocations.h"

namespace hipshot {

void noteFreed(const Allocation &Block);

/// Whether Address was in an allocation that has been freed, and is in none
/// now. The host's own allocator may have taken it since.
bool wasFreed(const void *Address);

/// How many blocks have been freed to pools. Takes no lock.
uint64_t poolReleases();
/// Counts one more, and returns the new count.
uint64_t notePoolRelease();

/// Whether the host can read the byte at Address.
bool isReadable(const void *Address);

} // namespace hipshot
