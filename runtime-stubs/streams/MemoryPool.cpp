#include "streams/MemoryPool.h"

#include "check/StreamOrder.h"
#include "code/Registry.h"
#include "gather/Transfers.h"
#include "memory/Freed.h"
#include "streams/LateRelease.h"
#include "streams/Staging.h"
#include "streams/StreamSet.h"
#include "support/HandleTable.h"

#include <algorithm>
#include <bit>
#include <list>
#include <map>
#include <mutex>
#include <unordered_map>

namespace hipshot {

struct MemoryPool {
  MemoryPool(Device &On, size_t MaxSize)
      : Owner(&On), State{.MaxSize = MaxSize} {
    HandleTable<MemoryPool>::set(this, this);
  }
  ~MemoryPool() { HandleTable<MemoryPool>::set(this, nullptr); }

  Device *Owner;
  PoolState State;
  /// Freed blocks, by their size and the address of the stream that freed them.
  std::multimap<std::pair<size_t, uintptr_t>, void *> Idle;
};

namespace {

struct PooledBlock {
  MemoryPool *Pool;
  size_t Size;
  /// Follows the last use of an idle block.
  Event *Freed = nullptr;
  bool Idle = false;
  /// What poolReleases() became when it was last freed.
  uint64_t Release = 0;
};

struct Pools {
  std::mutex Mutex;
  std::list<MemoryPool> All;
  std::array<MemoryPool *, MaxDevices> Default{}, Current{};
  std::unordered_map<void *, PooledBlock> Blocks;
};

/// Never destroyed, since global destructors free memory.
Pools &pools() {
  static Pools &Instance = *new Pools;
  return Instance;
}

/// Forgets a device's pools when a reset releases their blocks.
struct OwnedPools final : DeviceResource {
  explicit OwnedPools(Device &) {}

  void release(Device &On) override {
    std::lock_guard Lock(pools().Mutex);
    std::erase_if(pools().Blocks,
                  [&](auto &Entry) { return Entry.second.Pool->Owner == &On; });
    pools().All.remove_if([&](MemoryPool &Pool) { return Pool.Owner == &On; });
    pools().Default[On.index()] = pools().Current[On.index()] = nullptr;
  }
};

MemoryPool &addPool(Device &On, size_t MaxSize) {
  On.resource<OwnedPools>();
  return pools().All.emplace_back(On, MaxSize);
}

/// Eight sizes to each power of two: varied requests can reuse a block, and
/// waste at most an eighth of it.
size_t roundUp(size_t Size) {
  size_t Step = std::max<size_t>(std::bit_floor(Size) / 8, 256);
  return Size > SIZE_MAX - Step ? Size : (Size + Step - 1) / Step * Step;
}

void forget(void *Base) {
  PooledBlock Block = pools().Blocks.extract(Base).mapped();
  Block.Pool->State.Reserved -= Block.Size;
  if (!Block.Idle)
    Block.Pool->State.Used -= Block.Size;
  if (Block.Freed)
    streamsOf(*Block.Pool->Owner).destroy(*Block.Freed);
}

void markUsed(PooledBlock &Block) {
  PoolState &State = Block.Pool->State;
  Block.Idle = false;
  State.Used += Block.Size;
  State.UsedHigh = std::max(State.UsedHigh, State.Used);
  State.ReservedHigh = std::max(State.ReservedHigh, State.Reserved);
}

/// A stream finishes with its blocks in order, so this tries the oldest of
/// each.
auto findFinished(MemoryPool &Pool, size_t Size) {
  for (auto Oldest = Pool.Idle.lower_bound({Size, 0});
       Oldest != Pool.Idle.end() && Oldest->first.first == Size;
       Oldest = Pool.Idle.upper_bound(Oldest->first))
    if (pools().Blocks.at(Oldest->second).Freed->query().ok())
      return Oldest;
  return Pool.Idle.end();
}

/// A block that another stream freed before an event that On has waited for.
auto findAwaited(MemoryPool &Pool, Stream &On, size_t Size) {
  const auto [Source, Releases] = On.lastAwaited();
  auto Oldest = Pool.Idle.lower_bound({Size, Source});
  const bool IsSafe = Oldest != Pool.Idle.end() &&
                      Oldest->first == std::pair(Size, Source) &&
                      pools().Blocks.at(Oldest->second).Release <= Releases;
  return IsSafe ? Oldest : Pool.Idle.end();
}

/// A stream's own order protects a block that it freed. Another stream's block
/// is safe once that stream has finished with it, or will have.
void *reuse(MemoryPool &Pool, Stream &On, size_t Size) {
  std::lock_guard Lock(pools().Mutex);
  auto Found = Pool.Idle.find({Size, uintptr_t(&On)});
  if (Found == Pool.Idle.end() && Pool.State.ReuseAfterEvents)
    Found = findAwaited(Pool, On, Size);
  if (Found == Pool.Idle.end() && Pool.State.ReuseFinished)
    Found = findFinished(Pool, Size);
  if (Found == Pool.Idle.end())
    return nullptr;
  void *Base = Pool.Idle.extract(Found).mapped();
  markUsed(pools().Blocks.at(Base));
  return Base;
}

/// Moves blocks to Doomed, for releasing once the lock is dropped.
void shed(MemoryPool &Pool, size_t Keep, std::vector<void *> &Doomed,
          bool SpareBusy = false) {
  auto Next = Pool.Idle.end();
  while (Pool.State.Reserved > Keep && Next != Pool.Idle.begin()) {
    void *Base = (--Next)->second;
    if (SpareBusy && !pools().Blocks.at(Base).Freed->query().ok())
      continue;
    Next = Pool.Idle.erase(Next);
    Doomed.push_back(Base);
    forget(Base);
  }
}

Status releaseAll(const std::vector<void *> &Doomed) {
  for (void *Base : Doomed)
    HIPSHOT_TRY(release(*findAllocation(Base)));
  return {};
}

Status trimAll(Device &On, bool ToThreshold) {
  HIPSHOT_TRY(releaseKept(On));
  std::vector<void *> Doomed;
  {
    std::lock_guard Lock(pools().Mutex);
    for (MemoryPool &Pool : pools().All)
      if (Pool.Owner == &On)
        shed(Pool, ToThreshold ? Pool.State.ReleaseThreshold : 0, Doomed);
  }
  return releaseAll(Doomed);
}

Status makeRoom(MemoryPool &Pool, size_t Size) {
  size_t Limit = Pool.State.MaxSize;
  if (!Limit)
    return {};
  HIPSHOT_TRY(trimPool(Pool, Limit - std::min(Limit, Size)));
  std::lock_guard Lock(pools().Mutex);
  if (Size > Limit || Pool.State.Reserved > Limit - Size)
    return {
        Error::OutOfMemory,
        "a memory pool is full; free some of its memory or raise its maxSize"};
  return {};
}

} // namespace

MemoryPool &defaultPool(Device &On) {
  std::lock_guard Lock(pools().Mutex);
  MemoryPool *&Pool = pools().Default[On.index()];
  if (!Pool)
    Pool = &addPool(On, 0);
  return *Pool;
}

MemoryPool &currentPool(Device &On) {
  MemoryPool &Default = defaultPool(On);
  std::lock_guard Lock(pools().Mutex);
  MemoryPool *Chosen = pools().Current[On.index()];
  return Chosen ? *Chosen : Default;
}

Device &deviceOf(const MemoryPool &Pool) { return *Pool.Owner; }

Status setCurrentPool(Device &On, MemoryPool &Pool) {
  if (Pool.Owner != &On)
    return Error::InvalidDevice;
  std::lock_guard Lock(pools().Mutex);
  pools().Current[On.index()] = &Pool;
  return {};
}

MemoryPool &createPool(Device &On, size_t MaxSize) {
  std::lock_guard Lock(pools().Mutex);
  return addPool(On, MaxSize);
}

Status findPool(const void *Handle, MemoryPool *&Result) {
  Result = HandleTable<MemoryPool>::find(Handle);
  return Result ? Error::None : Error::InvalidValue;
}

Status destroyPool(MemoryPool &Pool) {
  if (&Pool == &defaultPool(*Pool.Owner))
    return Error::InvalidValue;
  HIPSHOT_TRY(trimPool(Pool, 0));
  std::lock_guard Lock(pools().Mutex);
  for (auto Next = pools().Blocks.begin(); Next != pools().Blocks.end();)
    if (auto &[Base, Block] = *Next++; Block.Pool == &Pool)
      forget(Base);
  std::ranges::replace(pools().Current, &Pool, nullptr);
  pools().All.remove_if([&](MemoryPool &Other) { return &Other == &Pool; });
  return {};
}

Status visitState(MemoryPool &Pool,
                  const std::function<Status(PoolState &)> &Visitor) {
  std::lock_guard Lock(pools().Mutex);
  return Visitor(Pool.State);
}

static Status takeBlock(MemoryPool &Pool, Stream &On, size_t Size,
                        void *&Result) {
  Result = reuse(Pool, On, Size);
  if (Result || !Size)
    return {};
  HIPSHOT_TRY(makeRoom(Pool, Size));
  HIPSHOT_TRY(
      allocateOrReclaim(*Pool.Owner, MemoryKind::Device, Size, 0, Result));
  std::lock_guard Lock(pools().Mutex);
  Pool.State.Reserved += Size;
  markUsed(pools().Blocks[Result] = {&Pool, Size});
  return {};
}

Status allocateInOrder(MemoryPool &Pool, Stream &On, size_t Size,
                       void *&Result) {
  HIPSHOT_TRY(takeBlock(Pool, On, roundUp(Size), Result));
  return Result && checker::isOn()
             ? On.submit(checker::lendInOrder(Result, Size))
             : Status();
}

Status releaseInOrder(const Allocation &Freed, Stream &On) {
  std::unique_lock Lock(pools().Mutex);
  auto Found = pools().Blocks.find(Freed.Base);
  if (Found == pools().Blocks.end() || Freed.Owner != &On.device()) {
    Lock.unlock();
    HIPSHOT_TRY(takeFromPool(Freed));
    return release(Freed);
  }
  PooledBlock &Block = Found->second;
  if (Block.Idle)
    return Error::InvalidValue;
  if (!Block.Freed)
    HIPSHOT_TRY(
        streamsOf(On.device()).createEvent({.Timing = false}, Block.Freed));
  if (checker::isOn()) [[unlikely]]
    HIPSHOT_TRY(On.submit(checker::reclaimInOrder(Freed.Base)));
  HIPSHOT_TRY(On.record(*Block.Freed));
  Block.Idle = true;
  Block.Release = notePoolRelease();
  Block.Pool->State.Used -= Block.Size;
  Block.Pool->Idle.insert({{Block.Size, uintptr_t(&On)}, Freed.Base});
  return {};
}

Status takeFromPool(const Allocation &Block) {
  std::lock_guard Lock(pools().Mutex);
  auto Found = pools().Blocks.find(Block.Base);
  if (Found == pools().Blocks.end())
    return {};
  if (Found->second.Idle)
    return Error::InvalidValue;
  forget(Block.Base);
  return {};
}

bool isIdleInPool(const Allocation &Block) {
  std::lock_guard Lock(pools().Mutex);
  auto Found = pools().Blocks.find(Block.Base);
  return Found != pools().Blocks.end() && Found->second.Idle;
}

Status allocateOrReclaim(Device &Owner, MemoryKind Kind, size_t Size,
                         unsigned Flags, void *&Result) {
  Status Outcome = allocate(Owner, Kind, Size, Flags, Result);
  if (Outcome.code() == Error::OutOfMemory) {
    HIPSHOT_TRY(trimAll(Owner, /*ToThreshold=*/false));
    Outcome = allocate(Owner, Kind, Size, Flags, Result);
  }
  if (!Result)
    return Outcome;
  Registry::get().preload(Owner);
  if (Kind == MemoryKind::Device) {
    Owner.resource<gather::Transfers>().load();
    expectCopies(Owner, Size);
  }
  return Outcome;
}

void loadKernelsEarly(Device &On) {
  Registry::get().preload(On);
  On.resource<gather::Transfers>().load();
}

Status trimPool(MemoryPool &Pool, size_t Keep, bool SpareBusy) {
  std::vector<void *> Doomed;
  {
    std::lock_guard Lock(pools().Mutex);
    shed(Pool, Keep, Doomed, SpareBusy);
  }
  return releaseAll(Doomed);
}

Status trimPools(Device &On) { return trimAll(On, /*ToThreshold=*/true); }

} // namespace hipshot
