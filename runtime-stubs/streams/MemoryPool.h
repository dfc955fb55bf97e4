// Stream-ordered allocation. A pool keeps freed blocks for later requests of
// their size, so that neither call waits for the device. Thread-safe.
#pragma once

#include "memory/Memory.h"

#include <functional>

namespace hipshot {

class Stream;
struct MemoryPool;

/// What a program may read or set.
struct PoolState {
  /// What the pool may keep when the device is synchronised.
  uint64_t ReleaseThreshold = 0;
  /// The most that it may reserve, or 0 for no limit.
  uint64_t MaxSize = 0;
  /// Reserved is Used, and the blocks that wait for reuse.
  uint64_t Reserved = 0, ReservedHigh = 0, Used = 0, UsedHigh = 0;
  /// Whether one stream may reuse what another has finished with.
  int ReuseFinished = 1;
  /// And what another freed before the event that it last waited for.
  int ReuseAfterEvents = 1;
  /// A permission that pools have no use for.
  int ReuseByWaiting = 1;
  /// A bit for each other device that was given access.
  uint64_t Peers = 0;
};

MemoryPool &defaultPool(Device &On);
MemoryPool &currentPool(Device &On);
Device &deviceOf(const MemoryPool &Pool);
Status setCurrentPool(Device &On, MemoryPool &Pool);
MemoryPool &createPool(Device &On, size_t MaxSize);
Status findPool(const void *Handle, MemoryPool *&Result);
/// Blocks in use become ordinary allocations.
Status destroyPool(MemoryPool &Pool);
/// Calls Visitor with the pools locked.
Status visitState(MemoryPool &Pool,
                  const std::function<Status(PoolState &)> &Visitor);

// In these two, On is not being captured.
Status allocateInOrder(MemoryPool &Pool, Stream &On, size_t Size,
                       void *&Result);
/// Waits for the stream only if Block is from no pool.
Status releaseInOrder(const Allocation &Block, Stream &On);
/// Call before releasing any block. Fails for one that was already freed.
Status takeFromPool(const Allocation &Block);
/// Whether the program has freed Block, and only its pool still holds it.
bool isIdleInPool(const Allocation &Block);

/// Like allocate(), but empties the device's pools rather than fail. As it
/// starts the device, it also preloads kernels.
Status allocateOrReclaim(Device &Owner, MemoryKind Kind, size_t Size,
                         unsigned Flags, void *&Result);

/// Loads now what a first allocation would, which takes some memory.
void loadKernelsEarly(Device &On);

/// Releases freed blocks until the pool reserves no more than Keep bytes.
/// SpareBusy keeps those that their streams may still use, in place of waiting.
Status trimPool(MemoryPool &Pool, size_t Keep, bool SpareBusy = false);
/// Trims each of the device's pools to its threshold.
Status trimPools(Device &On);
} // namespace hipshot
