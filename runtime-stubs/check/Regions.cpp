#include "check/Regions.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <sys/mman.h>
#include <unistd.h>
#include <unordered_set>
#include <utility>

namespace hipshot::checker {
namespace {

struct Record : Region {
  ~Record() { dropShadow(); }

  void dropShadow() {
    alignas(WidestAccess) static uint64_t AllWritten[] = {~0UL, ~0UL};
    WrittenMask = 0;
    Written = reinterpret_cast<uint8_t *>(AllWritten);
    std::free(std::exchange(Shadow, nullptr));
  }

  uint64_t firstPage() const { return Base >> State::PageBits; }
  uint64_t lastPage() const { return (Base + Capacity) >> State::PageBits; }

  /// Size, unless a pool has lent out less.
  uint64_t Capacity = 0;
  uint8_t *Shadow = nullptr;
  /// A pool lends it, and each loan begins unwritten.
  bool IsPooled = false;
  /// The latest of Records::Clock at which unchecked code may have written it.
  uint64_t UnseenAt = 0;
  History Past;
};

struct Quarantined {
  uint64_t Base, Size;
  std::function<void()> Release;
};

class Records {
public:
  static Records &get() {
    static Records &Instance = *new Records;
    return Instance;
  }

  /// Null if live memory is in the way.
  Record *add(uint64_t Base, uint64_t Size);
  void remove(Record &Gone);
  Record *startingAt(const void *Base) {
    auto Found = ByBase.find(reinterpret_cast<uint64_t>(Base));
    return Found == ByBase.end() ? nullptr : Found->second.get();
  }
  static Record *holding(const void *Address) {
    Region *Found = Started.load()->find(reinterpret_cast<uint64_t>(Address));
    return Found->Base ? static_cast<Record *>(Found) : nullptr;
  }
  /// Null unless the byte at Address may be unwritten.
  static Record *tracking(const void *Address) {
    Record *Found = holding(Address);
    return Found && Found->WrittenMask ? Found : nullptr;
  }
  Record *beside(uint64_t Address);

  void track(Record &Fresh) {
    if (!(requestedKinds() & Uninitialised))
      return;
    Fresh.Shadow =
        static_cast<uint8_t *>(calloc(1, Fresh.Size + Region::WidestAccess));
    if (!Fresh.Shadow)
      runOutOfMemory();
    Fresh.Written = Fresh.Shadow;
    Fresh.WrittenMask = UINT64_MAX;
    Tracked.insert(&Fresh);
  }
  /// A running kernel may be reading the shadow, so it stays.
  void stopTracking(Record &Full) {
    std::memset(Full.Written, 0xFF, Region::WidestAccess);
    std::atomic_ref(Full.WrittenMask) = 0;
    Tracked.erase(&Full);
  }

  std::mutex Mutex;
  std::unordered_set<Record *> Tracked;
  std::deque<Quarantined> Held;
  uint64_t HeldBytes = 0;
  /// Counts the promises of pools.
  uint64_t Clock = 0;
  /// As Record::UnseenAt, for all of them.
  uint64_t UnseenAt = 0;

private:
  static std::atomic_ref<Region *> entryFor(uint64_t Page);

  std::map<uint64_t, std::unique_ptr<Record>> ByBase;
  std::deque<std::unique_ptr<Record>> Retired;
};

std::atomic_ref<Region *> Records::entryFor(uint64_t Page) {
  Region **&Table = Started.load()->Tables[Page >> State::TableBits];
  if (!Table)
    std::atomic_ref(Table).store(static_cast<Region **>(
        reserveZeros(sizeof(Region *) << State::TableBits)));
  return std::atomic_ref(Table[Page % (1 << State::TableBits)]);
}

Record *Records::add(uint64_t Base, uint64_t Size) {
  if (Size == 0 || (Base + Size) >> State::AddressBits)
    return nullptr;
  auto Above = ByBase.lower_bound(Base + Size);
  Record *Below = nullptr;
  while (!Below && Above != ByBase.begin()) {
    Record &Before = *std::prev(Above)->second;
    if (Before.Base + Before.Capacity <= Base)
      Below = &Before;
    else if (Before.IsFreed)
      remove(Before);
    else
      return nullptr;
  }
  Record &Added =
      *ByBase.emplace_hint(Above, Base, std::make_unique<Record>())->second;
  Added.Base = Base;
  Added.Usable = Added.Size = Added.Capacity = Size;
  Added.Below = Below;
  Added.dropShadow();
  if (Above != ByBase.end())
    std::atomic_ref(Above->second->Below) = &Added;
  for (uint64_t Page = Added.firstPage(); Page <= Added.lastPage(); ++Page)
    if (Region *Last = entryFor(Page); !Last || Last->Base < Base)
      entryFor(Page) = &Added;
  return &Added;
}

void Records::remove(Record &Gone) {
  auto *Below = static_cast<Record *>(Gone.Below);
  for (uint64_t Page = Gone.firstPage(); Page <= Gone.lastPage(); ++Page)
    if (entryFor(Page) == &Gone)
      entryFor(Page) = Below && Below->lastPage() == Page ? Below : nullptr;
  if (auto Above = ByBase.upper_bound(Gone.Base); Above != ByBase.end())
    std::atomic_ref(Above->second->Below) = Below;
  Tracked.erase(&Gone);
  constexpr size_t MostRetired = 4096;
  Retired.push_back(std::move(ByBase.extract(Gone.Base).mapped()));
  if (Retired.size() > MostRetired)
    Retired.pop_front();
}

Record *Records::beside(uint64_t Address) {
  auto HasMargins = [](const Record &Each) {
    return Each.Shape == Region::Plain &&
           Each.Past.Kind != MemoryKind::Variable;
  };
  const auto Above = ByBase.upper_bound(Address);
  if (Above != ByBase.begin())
    if (Record &Low = *std::prev(Above)->second;
        HasMargins(Low) &&
        Address - Low.Base < Low.Capacity + marginFor(Low.Capacity))
      return &Low;
  if (Above != ByBase.end())
    if (Record &High = *Above->second;
        HasMargins(High) && High.Base - Address <= marginFor(High.Capacity))
      return &High;
  return nullptr;
}

void markFreed(Record &Freed, CallStack Where) {
  Freed.Usable = 0;
  Freed.IsFreed = true;
  Freed.Past.Freed = std::move(Where);
}

/// Gives back the memory of the whole pages in a range, and keeps its
/// addresses.
void discardPages(void *Base, size_t Size) {
  const size_t Page = getpagesize();
  if (std::align(Page, Page, Base, Size))
    madvise(Base, Size / Page * Page, MADV_DONTNEED);
}

uint64_t offsetIn(const Record &Within, const void *Address) {
  return reinterpret_cast<uint64_t>(Address) - Within.Base;
}

} // namespace

size_t marginFor(size_t Size) {
  constexpr size_t Narrowest = 256, Widest = 16 << 20;
  return std::clamp(std::bit_floor(Size), Narrowest, Widest);
}

void addRegion(const void *Base, size_t Size, History Origin, bool IsFresh) {
  Records &All = Records::get();
  std::lock_guard Lock(All.Mutex);
  Record *Added = All.add(reinterpret_cast<uint64_t>(Base), Size);
  if (!Added)
    return;
  if (Origin.Kind == MemoryKind::Mapped ||
      Origin.Kind == MemoryKind::Registered)
    Added->Shape = Region::Adjoining;
  if (IsFresh && Origin.Kind == MemoryKind::Device)
    All.track(*Added);
  Added->Past = std::move(Origin);
}

void addHeap(const void *Base, size_t Size) {
  Records &All = Records::get();
  std::lock_guard Lock(All.Mutex);
  Record *Added = All.add(reinterpret_cast<uint64_t>(Base), Size);
  if (!Added)
    return;
  const size_t Granules = Size / HeapBlock::Granule + 1;
  Added->Usable = 0;
  Added->Shape = Region::Heap;
  Added->BlockStarts =
      static_cast<uint32_t *>(reserveZeros(Granules * sizeof(uint32_t)));
  Added->Blocks =
      static_cast<HeapBlock *>(reserveZeros(Granules * sizeof(HeapBlock)));
  All.track(*Added);
}

void removeRegion(const void *Base) {
  Records &All = Records::get();
  CallStack Where = captureStack();
  std::lock_guard Lock(All.Mutex);
  Record *Gone = All.startingAt(Base);
  if (!Gone)
    return;
  if (Gone->Past.Kind == MemoryKind::Mapped)
    return markFreed(*Gone, std::move(Where));
  if (Gone->Shape == Region::Heap) {
    const size_t Granules = Gone->Size / HeapBlock::Granule + 1;
    munmap(Gone->BlockStarts, Granules * sizeof(uint32_t));
    munmap(Gone->Blocks, Granules * sizeof(HeapBlock));
    Gone->dropShadow();
  }
  All.remove(*Gone);
}

void quarantine(void *Base, size_t Size, std::function<void()> Release) {
  constexpr size_t MostHeld = 2048, MostHeldBytes = size_t{8} << 30;
  Records &All = Records::get();
  CallStack Where = captureStack();
  discardPages(Base, Size);
  std::unique_lock Lock(All.Mutex);
  if (Record *Freed = All.startingAt(Base)) {
    if (!Freed->IsFreed)
      markFreed(*Freed, std::move(Where));
    All.Tracked.erase(Freed);
    Freed->dropShadow();
  }
  All.Held.push_back(
      {reinterpret_cast<uint64_t>(Base), Size, std::move(Release)});
  All.HeldBytes += Size;
  while (All.Held.size() > MostHeld || All.HeldBytes > MostHeldBytes) {
    const Quarantined Oldest = std::move(All.Held.front());
    All.Held.pop_front();
    All.HeldBytes -= Oldest.Size;
    if (Record *Freed = All.startingAt(reinterpret_cast<void *>(Oldest.Base)))
      All.remove(*Freed);
    Lock.unlock();
    Oldest.Release();
    Lock.lock();
  }
}

uint64_t promiseRegion(const void *Base) {
  Records &All = Records::get();
  std::lock_guard Lock(All.Mutex);
  if (Record *Promised = All.startingAt(Base))
    Promised->IsPooled = true;
  return ++All.Clock;
}

void lendRegion(void *Base, size_t Size, uint64_t Promise, CallStack Where) {
  Records &All = Records::get();
  std::lock_guard Lock(All.Mutex);
  Record *Lent = All.startingAt(Base);
  if (!Lent)
    return;
  // Unchecked code is noted as it is queued, which may be before this runs.
  if (Lent->IsFreed && Lent->Shadow &&
      std::max(Lent->UnseenAt, All.UnseenAt) < Promise) {
    std::memset(Base, 0, std::min<uint64_t>(Size, Lent->Capacity));
    std::memset(Lent->Shadow, 0, Lent->Capacity);
    Lent->WrittenMask = UINT64_MAX;
    All.Tracked.insert(Lent);
  }
  Lent->Usable = Lent->Size = std::min<uint64_t>(Size, Lent->Capacity);
  Lent->IsFreed = false;
  Lent->Past = {.Allocated = std::move(Where)};
}

void reclaimRegion(const void *Base, CallStack Where) {
  std::lock_guard Lock(Records::get().Mutex);
  if (Record *Lent = Records::get().startingAt(Base))
    markFreed(*Lent, std::move(Where));
}

bool tracksWritesAt(const void *Address) {
  std::lock_guard Lock(Records::get().Mutex);
  const Record *Found = Records::holding(Address);
  return Found && (Found->WrittenMask || (Found->IsPooled && Found->Shadow));
}

void noteWritten(const Copy &Work) {
  Records &All = Records::get();
  std::lock_guard Lock(All.Mutex);
  Record *To = Records::tracking(Work.To);
  if (!To)
    return;
  const Record *From = Records::tracking(Work.From);
  if (!From && Work.Width >= To->Capacity)
    return All.stopTracking(*To);
  for (size_t Slice = 0; Slice != Work.Depth; ++Slice)
    for (size_t Row = 0; Row != Work.Height; ++Row) {
      uint8_t *Target = To->Written + offsetIn(*To, Work.To) +
                        Slice * Work.ToSlicePitch + Row * Work.ToPitch;
      if (From)
        std::memmove(Target,
                     From->Written + offsetIn(*From, Work.From) +
                         Slice * Work.FromSlicePitch + Row * Work.FromPitch,
                     Work.Width);
      else
        std::memset(Target, 0xFF, Work.Width);
    }
}

void noteWritten(const Fill &Work) {
  noteWritten(Copy{.To = Work.To,
                   .Width = Work.Width,
                   .Height = Work.Height,
                   .ToPitch = Work.Pitch});
}

void noteUnseenWrites(const void *Address) {
  Records &All = Records::get();
  std::lock_guard Lock(All.Mutex);
  Record *Reached = Records::holding(Address);
  if (!Reached)
    return;
  Reached->UnseenAt = All.Clock;
  if (Reached->WrittenMask)
    All.stopTracking(*Reached);
}

void noteUnseenWrites() {
  Records &All = Records::get();
  std::lock_guard Lock(All.Mutex);
  All.UnseenAt = All.Clock;
  for (Record *Each : std::exchange(All.Tracked, {}))
    All.stopTracking(*Each);
}

void nameRegion(const void *Base, std::string Name) {
  std::lock_guard Lock(Records::get().Mutex);
  if (Record *Named = Records::get().startingAt(Base))
    Named->Past.Name = std::move(Name);
}

size_t capacityOf(const Region &Known) {
  return static_cast<const Record &>(Known).Capacity;
}

Region *regionBeside(uint64_t Address) {
  std::lock_guard Lock(Records::get().Mutex);
  return Records::get().beside(Address);
}

History historyOf(const Region &Known) {
  std::lock_guard Lock(Records::get().Mutex);
  return static_cast<const Record &>(Known).Past;
}

} // namespace hipshot::checker
