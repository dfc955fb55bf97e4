// The record of the process's allocations, by address. Thread-safe.
#pragma once

#include "device/Device.h"

#include <optional>

namespace hipshot {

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

/// The allocation that holds the byte at this host or device address.
std::optional<Allocation> findAllocation(const void *Address);

/// The one allocation that a kernel can reach through Pointer. None if there is
/// none, or if Pointer is both the end of one and the start of the next.
std::optional<Allocation> placePointer(const void *Pointer);

/// Changes whenever the set of allocations does. Takes no lock.
uint64_t allocationEpoch();

/// What a pointer may reach: the allocation that it lies in, and the one that
/// it is one past the end of. Each is given by its Base, or is null.
struct Placement {
  const char *Inside = nullptr, *AtEndOf = nullptr;
  /// Every pointer from First to Last has the same Inside and AtEndOf.
  uintptr_t First = 0, Last = 0;
  /// Where Inside ends, or else the pointer itself.
  uintptr_t End = 0;

  bool isKnown() const { return Inside || AtEndOf; }
  bool mayReach(const void *Base) const {
    return Base && (Base == Inside || Base == AtEndOf);
  }
  bool mayOverlap(const Placement &Other) const {
    return mayReach(Other.Inside) || mayReach(Other.AtEndOf);
  }
};

/// Takes no lock for a pointer that this thread placed lately.
Placement place(uintptr_t Pointer);

void addAllocation(const Allocation &Block);
/// Returns false if it was not there.
bool removeAllocation(const Allocation &Block);
bool overlapsAllocation(const void *Base, size_t Size);
std::vector<Allocation> listAllocations(const Device &Owner);

} // namespace hipshot
