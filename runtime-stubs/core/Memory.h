// The process's allocations. Thread-safe.
#pragma once

#include "core/DeviceInfo.h"
#include "core/Status.h"

#include <optional>

namespace hipshot {

class Device;

struct Allocation {
  /// Where devices see it. This identifies the allocation.
  char *Base = nullptr;
  /// Where the host sees it, or null.
  char *HostBase = nullptr;
  size_t Size = 0;
  MemoryKind Kind = MemoryKind::Device;
  unsigned Flags = 0;
  Device *Owner = nullptr;
  /// The estimated cost of keeping it apart from its neighbour.
  size_t Padding = 0;
};

/// Kind is Device, Pinned or Managed. A Size of 0 gives null.
Status allocate(Device &Owner, MemoryKind Kind, size_t Size, unsigned Flags,
                void *&Result);
Status registerHost(Device &Owner, void *Host, size_t Size, unsigned Flags);

/// Waits for the devices, then frees or unregisters. Block is from
/// findAllocation, and is no variable.
Status release(const Allocation &Block);

/// The allocation that holds the byte at this host or device address.
std::optional<Allocation> findAllocation(const void *Address);

/// The one allocation that a kernel can reach through Pointer. None if there is
/// none, or if Pointer is both the end of one and the start of the next.
std::optional<Allocation> placePointer(const void *Pointer);

/// Changes whenever the set of allocations does. Takes no lock.
uint64_t allocationEpoch();

/// Fails on a null pointer, or on running past the end of an allocation. Work
/// is not empty. Pageable is whether either side is in no allocation.
Status checkBounds(const Copy &Work, bool &Pageable);
Status checkBounds(const Fill &Work);

/// Frees all but variables. The device must be idle.
void releaseAllocations(Device &Owner);

} // namespace hipshot
