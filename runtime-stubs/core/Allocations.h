// The record of the process's allocations, by address. Thread-safe.
#pragma once

#include "core/Memory.h"

namespace hipshot {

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
