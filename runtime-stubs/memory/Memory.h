// Allocating, registering and freeing memory. Thread-safe.
#pragma once

#include "memory/Allocations.h"

namespace hipshot {

/// Kind is Device, Pinned or Managed. A Size of 0 gives null.
Status allocate(Device &Owner, MemoryKind Kind, size_t Size, unsigned Flags,
                void *&Result);
Status registerHost(Device &Owner, void *Host, size_t Size, unsigned Flags);
/// Records what a backend made in some other way, and a reset must release.
void addOwned(const Allocation &Block);

/// Waits for the devices, then frees or unregisters. Block is from
/// findAllocation, and is no variable.
Status release(const Allocation &Block);
/// The same, but a later allocate() may be given the memory.
Status releaseForReuse(const Allocation &Block);
/// Forgets the allocation, whose memory the caller must then give to the
/// backend. Returns false if it was already gone.
bool disown(const Allocation &Block);

/// As the backend's, with what is kept for reuse counted as free.
Status memoryUse(Device &On, size_t &Free, size_t &Total);

/// Fails on a null pointer, on memory that is kept for reuse, or on running
/// past the end of an allocation. Work is not empty. Pageable is whether either
/// side is in no allocation.
Status checkBounds(const Copy &Work, bool &Pageable);
Status checkBounds(const Fill &Work);
Status checkBounds(ValueOperations Work);

} // namespace hipshot
