#include "memory/Allocations.h"

#include <atomic>
#include <map>
#include <mutex>
#include <shared_mutex>
#include <utility>

namespace hipshot {

namespace {

struct Table {
  using Map = std::map<uintptr_t, Allocation>;

  /// The range that holds the byte at Address, or null.
  const Map::value_type *holding(uintptr_t Address) const {
    auto After = Ranges.upper_bound(Address);
    if (After == Ranges.begin())
      return nullptr;
    const Map::value_type &Range = *std::prev(After);
    return Address - Range.first < Range.second.Size ? &Range : nullptr;
  }

  std::shared_mutex Mutex;
  /// A registration with a host and a device address is here under both.
  Map Ranges;
  AllocationWatcher Watcher = nullptr;
};

} // namespace

static std::atomic<uint64_t> Epoch = 1;

static Table &table() {
  static Table &Instance = *new Table;
  return Instance;
}

static uintptr_t toAddress(const void *Pointer) {
  return reinterpret_cast<uintptr_t>(Pointer);
}

uint64_t allocationEpoch() { return Epoch.load(std::memory_order_acquire); }

void addAllocation(Allocation Block) {
  std::lock_guard Lock(table().Mutex);
  if (Block.Id == 0)
    Block.Id = Epoch + 1;
  table().Ranges[toAddress(Block.Base)] = Block;
  if (Block.HostBase)
    table().Ranges[toAddress(Block.HostBase)] = Block;
  ++Epoch;
  if (table().Watcher)
    table().Watcher(Block, AllocationNews::Added);
}

bool removeAllocation(const Allocation &Block) {
  std::lock_guard Lock(table().Mutex);
  if (table().Ranges.erase(toAddress(Block.Base)) == 0)
    return false;
  table().Ranges.erase(toAddress(Block.HostBase));
  ++Epoch;
  if (table().Watcher)
    table().Watcher(Block, AllocationNews::Removed);
  return true;
}

void watchAllocations(AllocationWatcher Watcher) {
  std::lock_guard Lock(table().Mutex);
  if (!std::exchange(table().Watcher, Watcher))
    for (const auto &[Address, Block] : table().Ranges)
      Watcher(Block, AllocationNews::Existing);
}

bool overlapsAllocation(const void *Base, size_t Size) {
  std::shared_lock Lock(table().Mutex);
  auto Next = table().Ranges.lower_bound(toAddress(Base));
  return table().holding(toAddress(Base)) ||
         (Next != table().Ranges.end() && Next->first - toAddress(Base) < Size);
}

std::vector<Allocation> listAllocations(const Device &Owner) {
  std::shared_lock Lock(table().Mutex);
  std::vector<Allocation> Blocks;
  for (const auto &[Address, Block] : table().Ranges)
    if (Block.Owner == &Owner && Address == toAddress(Block.Base))
      Blocks.push_back(Block);
  return Blocks;
}

std::optional<Allocation> findAllocation(const void *Address) {
  std::shared_lock Lock(table().Mutex);
  const auto *Range = table().holding(toAddress(Address));
  return Range ? std::optional(Range->second) : std::nullopt;
}

static Extent extentOf(const Allocation &Block) {
  Extent Result{Block.Base, Block.Size, Block.Owner, Block.Kind};
  if (Block.HostBase || Result.mayHaveAliases())
    Result.Keeper = nullptr;
  return Result;
}

static Placement search(uintptr_t Pointer) {
  std::shared_lock Lock(table().Mutex);
  Placement Result{.First = Pointer, .Last = Pointer, .End = Pointer};
  const auto *Inside = table().holding(Pointer);
  const auto *Before = Inside && Inside->first != Pointer
                           ? Inside
                           : table().holding(Pointer - 1);
  if (Before && Before != Inside)
    Result.AtEndOf = extentOf(Before->second);
  if (!Inside)
    return Result;
  const auto &[Start, Block] = *Inside;
  Result.Inside = extentOf(Block);
  Result.End = Start + Block.Size;
  if (!Result.AtEndOf.Base) {
    Result.First = Before ? Start + 1 : Start;
    Result.Last = Result.End - 1;
  }
  return Result;
}

Placement place(uintptr_t Pointer) {
  constexpr size_t Slots = 256;
  static constinit thread_local struct {
    uint64_t Epoch = 0;
    Placement Where;
  } Recent[Slots];
  // Nearby pointers share a slot, since they tend to share an allocation.
  uint64_t Scattered = (Pointer >> 8) * 0x9E3779B97F4A7C15 >> 56;
  auto &[Then, Where] = Recent[Scattered % Slots];
  if (uint64_t Now = allocationEpoch();
      Then != Now || Pointer < Where.First || Pointer > Where.Last) {
    Then = Now;
    Where = search(Pointer);
  }
  return Where;
}

} // namespace hipshot
