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
  /// HIP's flags. For a mapping, the most Protection that any device has. For
  /// imported memory, how many times it is open.
  unsigned Flags = 0;
  Device *Owner = nullptr;
  /// The estimated cost of keeping it apart from its neighbour.
  size_t Padding = 0;
  /// The bytes after it that the backend allocated too.
  size_t Slack = 0;
  /// Another process may have it open.
  bool IsExported = false;
  /// No blocking copy or fill of it returns early.
  bool IsSynchronous = false;
  /// Given when it is first recorded, and never to another.
  uint64_t Id = 0;

  size_t capacity() const { return Size + Slack; }
};

/// The allocation that holds the byte at this host or device address.
std::optional<Allocation> findAllocation(const void *Address);

/// Changes whenever the set of allocations does. Takes no lock.
uint64_t allocationEpoch();

/// An allocation as kernels meet it. A null Base stands for none.
struct Extent {
  const char *Base = nullptr;
  size_t Size = 0;
  /// The device that has it, or null if the host can see it too, or it may have
  /// other addresses.
  const Device *Keeper = nullptr;
  MemoryKind Kind = MemoryKind::Device;

  bool isRegistered() const { return Kind == MemoryKind::Registered; }
  /// Whether it always lies in the host's memory.
  bool isPinned() const { return Kind == MemoryKind::Pinned || isRegistered(); }
  /// Whether two of its kind may be parts of one array, or one page that is
  /// mapped twice.
  bool mayHaveAliases() const {
    return isRegistered() || Kind == MemoryKind::Mapped ||
           Kind == MemoryKind::Imported;
  }
  bool mayOverlap(const Extent &Other) const {
    return Base &&
           (Base == Other.Base || (Kind == Other.Kind && mayHaveAliases()));
  }
};

/// What a pointer may reach: the allocation that it lies in, and the one that
/// it is one past the end of.
struct Placement {
  Extent Inside = {}, AtEndOf = {};
  /// Every pointer from First to Last has the same Inside and AtEndOf.
  uintptr_t First = 0, Last = 0;
  /// Where Inside ends, or else the pointer itself.
  uintptr_t End = 0;

  bool isKnown() const { return Inside.Base || AtEndOf.Base; }
  /// One that is not known may overlap anything.
  bool mayOverlap(const Placement &Other) const {
    return !isKnown() || !Other.isKnown() || Inside.mayOverlap(Other.Inside) ||
           Inside.mayOverlap(Other.AtEndOf) ||
           AtEndOf.mayOverlap(Other.Inside) ||
           AtEndOf.mayOverlap(Other.AtEndOf);
  }
  /// The one device that has all of it, if the host can see none of it.
  const Device *keeper() const {
    if (!Inside.Base || !AtEndOf.Base)
      return (Inside.Base ? Inside : AtEndOf).Keeper;
    return Inside.Keeper == AtEndOf.Keeper ? Inside.Keeper : nullptr;
  }
};

/// Takes no lock for a pointer that this thread placed lately.
Placement place(uintptr_t Pointer);

/// Replaces any record with that Base.
void addAllocation(Allocation Block);
/// Returns false if it was not there.
bool removeAllocation(const Allocation &Block);
bool overlapsAllocation(const void *Base, size_t Size);
std::vector<Allocation> listAllocations(const Device &Owner);

enum class AllocationNews { Existing, Added, Removed };
using AllocationWatcher = void (*)(const Allocation &, AllocationNews);
/// There is one at most. It is called under the record's lock.
void watchAllocations(AllocationWatcher Watcher);

} // namespace hipshot
