// Device and pinned blocks that the program has freed, kept for its later
// allocations (docs/host-calls.md). They are in no record, and no queued work
// uses them. Thread-safe.
#pragma once

#include "memory/Allocations.h"

#include <list>
#include <map>
#include <mutex>

namespace hipshot {

class BlockCache final : public DeviceResource {
public:
  static constexpr size_t MostBlocks = 1024, MostPinnedBytes = 256 << 20;
  /// It keeps at most this part of the device's memory.
  static constexpr size_t DeviceShare = 32;

  explicit BlockCache(Device &Owner) : Owner(Owner) {}

  /// Null if the device reuses no memory of that kind.
  static BlockCache *of(Device &Owner, MemoryKind Kind);
  /// Whether any device keeps the byte at Address.
  static bool holds(const void *Address);

  /// Takes a block that was disowned, unless it has no room for it.
  bool keep(const Allocation &Block);
  /// A block of that kind and those flags which wastes little, with its Size.
  std::optional<Allocation> take(MemoryKind Kind, unsigned Flags, size_t Size);
  /// The driver has allocated this much device memory.
  void noteGrowth(size_t Bytes);
  size_t deviceBytes();

  bool giveBackMemory(Device &) override;
  void release(Device &) override;

private:
  using Blocks = std::list<Allocation>;
  using Fit = std::tuple<MemoryKind, unsigned, size_t, const char *>;

  static Fit fitOf(const Allocation &Block) {
    return {Block.Kind, Block.Flags, Block.capacity(), Block.Base};
  }
  size_t limitFor(MemoryKind Kind) const;
  size_t &bytesOf(MemoryKind Kind) {
    return Kind == MemoryKind::Pinned ? PinnedBytes : DeviceBytes;
  }
  void moveOut(Blocks::iterator Block, Blocks &To);
  /// Call without the lock, since the driver may wait for the device.
  void free(const Blocks &Unwanted);

  Device &Owner;
  /// Other libraries and processes cannot ask for the blocks, so none of the
  /// device's are kept while it is nearly full.
  std::atomic<bool> IsNearlyFull = false;
  /// Since the driver was last asked how full it is.
  std::atomic<size_t> Growth = 0;

  std::mutex Mutex;
  /// The oldest is first.
  Blocks Kept;
  std::map<Fit, Blocks::iterator> ByFit;
  /// The start of each, by its end.
  std::map<const char *, const char *> Starts;
  size_t DeviceBytes = 0, PinnedBytes = 0;
};

} // namespace hipshot
