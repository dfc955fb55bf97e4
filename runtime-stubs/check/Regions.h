// The allocations that checked kernels may reach, and which of their bytes have
// been written. Thread-safe. Running kernels read the records with no lock, so
// one outlives its allocation for a long time.
#pragma once

#include "check/Process.h"
#include "check/Stacks.h"
#include "contract/Commands.h"
#include "contract/DeviceInfo.h"

#include <functional>

namespace hipshot::checker {

/// The unused room on each side of an allocation, so that a pointer which is
/// kept just outside it is not taken to be in the neighbour.
size_t marginFor(size_t Size);

/// What a report says of a region.
struct History {
  MemoryKind Kind = MemoryKind::Device;
  /// Empty unless it is a variable of a checked module's.
  std::string Name = {};
  /// Of that variable's declaration.
  std::string Place = {};
  bool IsConstant = false;
  CallStack Allocated = {}, Freed = {};
};

/// Does nothing if that memory is known already. Fresh device memory counts as
/// unwritten, and all else as written.
void addRegion(const void *Base, size_t Size, History Origin, bool IsFresh);
void addHeap(const void *Base, size_t Size);
/// Kernels may no longer reach a variable, a registration or a mapping.
void removeRegion(const void *Base);

/// Marks an allocation as freed, and calls Release much later, so that its
/// addresses are not used again meanwhile. No queued work uses it.
void quarantine(void *Base, size_t Size, std::function<void()> Release);

/// A pool's block is about to be lent, in a stream's order. The result is for
/// lendRegion.
uint64_t promiseRegion(const void *Base);
/// The pool has lent out its first Size bytes, or has taken it back.
void lendRegion(void *Base, size_t Size, uint64_t Promise, CallStack Where);
void reclaimRegion(const void *Base, CallStack Where);

/// Whether that work could change what counts as written.
bool tracksWritesAt(const void *Address);
void noteWritten(const Copy &Work);
void noteWritten(const Fill &Work);
/// Code that is not checked may write anywhere in that allocation, or in any.
void noteUnseenWrites(const void *Address);
void noteUnseenWrites();

void nameRegion(const void *Base, std::string Name);
/// The most that Known's size can become.
size_t capacityOf(const Region &Known);
/// The allocation in whose margin Address lies, or null.
Region *regionBeside(uint64_t Address);
History historyOf(const Region &Known);

} // namespace hipshot::checker
