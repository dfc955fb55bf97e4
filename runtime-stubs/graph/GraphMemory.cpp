#include "graph/GraphMemory.h"

#include "device/Device.h"
#include "streams/LateRelease.h"
#include "streams/MemoryPool.h"

#include <map>
#include <utility>

namespace hipshot {
namespace {

struct GraphMemories {
  std::mutex Lock;
  /// After a reset, a stale object may share its address with a live one.
  std::multimap<const void *, GraphMemory *> ByAddress;
};

/// Never destroyed, since global destructors free memory.
GraphMemories &all() {
  static GraphMemories &Instance = *new GraphMemories;
  return Instance;
}

} // namespace

void GraphMemoryUse::Level::add(uint64_t Bytes) {
  const uint64_t Now = Current += Bytes;
  for (uint64_t Seen = High;
       Seen < Now && !High.compare_exchange_weak(Seen, Now);)
    ;
}

void GraphMemoryUse::release(Device &) {
  Reserved.Current = Reserved.High = Used.Current = Used.High = 0;
}

Status GraphMemory::create(Device &On, size_t Size,
                           std::shared_ptr<GraphMemory> &Result) {
  if (Size == 0)
    return Error::InvalidValue;
  HIPSHOT_TRY(releaseKeptIfIdle(On));
  void *Base = nullptr;
  HIPSHOT_TRY(allocateOrReclaim(On, MemoryKind::Device, Size, 0, Base));
  Result = std::make_shared<GraphMemory>(*findAllocation(Base));
  std::lock_guard Guard(all().Lock);
  all().ByAddress.emplace(Base, Result.get());
  return {};
}

std::shared_ptr<GraphMemory> GraphMemory::find(const void *Base) {
  std::lock_guard Guard(all().Lock);
  for (auto [Each, End] = all().ByAddress.equal_range(Base); Each != End;
       ++Each)
    if (!Each->second->wasReset())
      return Each->second->weak_from_this().lock();
  return nullptr;
}

GraphMemory::GraphMemory(const Allocation &Block)
    : Block(Block), Generation(Block.Owner->generation()) {
  Block.Owner->resource<GraphMemoryUse>().Reserved.add(Block.Size);
}

GraphMemory::~GraphMemory() {
  {
    std::lock_guard Guard(all().Lock);
    auto Own = all().ByAddress.lower_bound(Block.Base);
    while (Own->second != this)
      ++Own;
    all().ByAddress.erase(Own);
  }
  if (wasReset())
    return;
  Block.Owner->resource<GraphMemoryUse>().Reserved.Current -= Block.Size;
  releaseLate(Block);
}

bool GraphMemory::wasReset() const {
  return Generation != Block.Owner->generation();
}

bool GraphMemory::setHeld(bool Held) {
  const std::shared_ptr<GraphMemory> Self = shared_from_this();
  std::lock_guard Guard(Mutex);
  const bool WasHeld = std::exchange(Hold, Held ? Self : nullptr) != nullptr;
  if (Held != WasHeld && !wasReset()) {
    GraphMemoryUse::Level &Used = Block.Owner->resource<GraphMemoryUse>().Used;
    if (Held)
      Used.add(Block.Size);
    else
      Used.Current -= Block.Size;
  }
  return WasHeld;
}

} // namespace hipshot
