#include "memory/BlockCache.h"

#include <algorithm>

namespace hipshot {

/// In the whole process. Spares most copies a search.
static std::atomic<size_t> KeptBlocks = 0;

BlockCache *BlockCache::of(Device &Owner, MemoryKind Kind) {
  bool Reuses = Owner.traits().ReusesMemory && Owner.settings().MayReuse &&
                (Kind == MemoryKind::Device || Kind == MemoryKind::Pinned);
  return Reuses ? &Owner.resource<BlockCache>() : nullptr;
}

bool BlockCache::holds(const void *Address) {
  const auto *Byte = static_cast<const char *>(Address);
  return KeptBlocks != 0 && std::ranges::any_of(Device::all(), [&](Device *On) {
           BlockCache &Own = On->resource<BlockCache>();
           std::lock_guard Lock(Own.Mutex);
           auto Next = Own.Starts.upper_bound(Byte);
           return Next != Own.Starts.end() && Next->second <= Byte;
         });
}

size_t BlockCache::limitFor(MemoryKind Kind) const {
  if (Kind == MemoryKind::Pinned)
    return MostPinnedBytes;
  return IsNearlyFull ? 0 : Owner.info().GlobalBytes / DeviceShare;
}

void BlockCache::moveOut(Blocks::iterator Block, Blocks &To) {
  ByFit.erase(fitOf(*Block));
  Starts.erase(Block->Base + Block->capacity());
  bytesOf(Block->Kind) -= Block->capacity();
  --KeptBlocks;
  To.splice(To.end(), Kept, Block);
}

void BlockCache::free(const Blocks &Unwanted) {
  for (const Allocation &Block : Unwanted)
    (void)Owner.backend().release(Block.Kind, Block.Base);
}

bool BlockCache::keep(const Allocation &Block) {
  const size_t Limit = limitFor(Block.Kind);
  if (Block.capacity() > Limit)
    return false;
  Blocks Evicted;
  std::unique_lock Lock(Mutex);
  while (bytesOf(Block.Kind) + Block.capacity() > Limit)
    moveOut(std::ranges::find(Kept, Block.Kind, &Allocation::Kind), Evicted);
  if (Kept.size() == MostBlocks)
    moveOut(Kept.begin(), Evicted);
  ByFit[fitOf(Block)] = Kept.insert(Kept.end(), Block);
  Starts[Block.Base + Block.capacity()] = Block.Base;
  bytesOf(Block.Kind) += Block.capacity();
  ++KeptBlocks;
  Lock.unlock();
  free(Evicted);
  return true;
}

std::optional<Allocation> BlockCache::take(MemoryKind Kind, unsigned Flags,
                                           size_t Size) {
  constexpr size_t Alignment = 256;
  std::lock_guard Lock(Mutex);
  auto Found = ByFit.lower_bound({Kind, Flags, Size, nullptr});
  if (Found == ByFit.end())
    return std::nullopt;
  const Allocation Old = *Found->second;
  const size_t Slack = Old.capacity() - Size;
  if (Old.Kind != Kind || Old.Flags != Flags ||
      Slack > std::max(Size / 8, Alignment))
    return std::nullopt;
  Blocks Taken;
  moveOut(Found->second, Taken);
  return Allocation{Old.Base, Old.HostBase, Size,        Kind,
                    Flags,    &Owner,       Old.Padding, Slack};
}

void BlockCache::noteGrowth(size_t Bytes) {
  // Asking is slow, so it waits until the answer may have changed.
  const size_t Share = Owner.info().GlobalBytes / DeviceShare;
  Growth += Bytes;
  if (Growth < (IsNearlyFull ? Share / 16 : Share))
    return;
  Growth = 0;
  size_t Free = 0, Total = 0;
  IsNearlyFull =
      Owner.backend().memoryUse(Free, Total).ok() && Free < 4 * Share;
  if (IsNearlyFull && deviceBytes() != 0)
    giveBackMemory(Owner);
}

size_t BlockCache::deviceBytes() {
  std::lock_guard Lock(Mutex);
  return DeviceBytes;
}

bool BlockCache::giveBackMemory(Device &) {
  Blocks All;
  {
    std::lock_guard Lock(Mutex);
    while (!Kept.empty())
      moveOut(Kept.begin(), All);
  }
  free(All);
  return !All.empty();
}

void BlockCache::release(Device &) {
  giveBackMemory(Owner);
  IsNearlyFull = false;
}

} // namespace hipshot
