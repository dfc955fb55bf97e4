#include "memory/Memory.h"

#include "memory/Advice.h"
#include "memory/BlockCache.h"
#include "memory/Freed.h"

#include <algorithm>
#include <sys/mman.h>
#include <unistd.h>

namespace hipshot {

/// The estimated memory that padding takes up.
static std::atomic<size_t> PaddingInUse = 0;

/// Allocators hand out adjacent blocks, which makes the start of one the end of
/// another and fails the table guard. One more byte parts them, at the cost of
/// one of the allocator's granules. Returns that cost, or 0 for no padding.
static size_t choosePadding(const Device &Owner, size_t Size) {
  constexpr size_t Alignment = 256, LargestGranule = 2 << 20, BudgetShare = 64;
  size_t Cost = std::min(Size & -Size, LargestGranule);
  if (Cost < Alignment ||
      PaddingInUse + Cost > Owner.info().GlobalBytes / BudgetShare)
    return 0;
  return Cost;
}

bool disown(const Allocation &Block) {
  if (!removeAllocation(Block))
    return false;
  PaddingInUse -= Block.Padding;
  if (Block.Kind == MemoryKind::Managed)
    forgetHints(Block);
  if (Block.Kind != MemoryKind::Registered)
    noteFreed(Block);
  return true;
}

static Status releaseIdle(const Allocation &Block,
                          BlockCache *Cache = nullptr) {
  if (!disown(Block))
    return Error::InvalidValue;
  if (Cache && Cache->keep(Block))
    return {};
  return Block.Owner->backend().release(
      Block.Kind, Block.HostBase ? Block.HostBase : Block.Base);
}

namespace {

/// Frees all but variables, which go with their images, and mappings.
struct OwnedMemory final : DeviceResource {
  explicit OwnedMemory(Device &) {}

  void release(Device &Owner) override {
    for (const Allocation &Block : listAllocations(Owner))
      if (Block.Kind != MemoryKind::Variable &&
          Block.Kind != MemoryKind::Mapped)
        (void)releaseIdle(Block);
  }
};

} // namespace

void addOwned(const Allocation &Block) {
  Block.Owner->resource<OwnedMemory>();
  addAllocation(Block);
}

static Status allocateAnew(Device &Owner, MemoryKind Kind, size_t Size,
                           unsigned Flags, void *&Result) {
  // Allocating may keep the driver from taking launches for a long time.
  Owner.flush();
  size_t Padding = choosePadding(Owner, Size);
  if (!Padding ||
      !Owner.backend().allocate(Kind, Size + 1, Flags, Result).ok()) {
    Padding = 0;
    if (Status Allocated = Owner.backend().allocate(Kind, Size, Flags, Result);
        !Allocated.ok()) {
      Result = nullptr;
      if (Allocated.code() != Error::OutOfMemory)
        return Allocated;
      if (const size_t Most = Owner.info().MostAllocationBytes; Size > Most)
        return {Error::OutOfMemory, Owner.info().Name + " allocates at most " +
                                        std::to_string(Most) +
                                        " bytes at once; split the allocation"};
      return {Error::OutOfMemory, "cannot allocate " + std::to_string(Size) +
                                      " bytes for " + Owner.info().Name +
                                      "; free memory or use a smaller size"};
    }
  }
  PaddingInUse += Padding;
  auto *Base = static_cast<char *>(Result);
  addOwned({Base, Kind == MemoryKind::Device ? nullptr : Base, Size, Kind,
            Flags, &Owner, Padding, /*Slack=*/Padding != 0});
  return {};
}

Status allocate(Device &Owner, MemoryKind Kind, size_t Size, unsigned Flags,
                void *&Result) {
  Result = nullptr;
  if (Size == 0)
    return {};
  BlockCache *Cache = BlockCache::of(Owner, Kind);
  if (auto Kept = Cache ? Cache->take(Kind, Flags, Size) : std::nullopt) {
    if (Status Fault = Owner.backend().checkFault(); !Fault.ok()) {
      (void)Owner.backend().release(Kind, Kept->Base);
      return Fault;
    }
    PaddingInUse += Kept->Padding;
    addOwned(*Kept);
    Result = Kept->Base;
    return {};
  }
  HIPSHOT_TRY(allocateAnew(Owner, Kind, Size, Flags, Result));
  if (Cache && Kind == MemoryKind::Device)
    Cache->noteGrowth(Size);
  return {};
}

Status memoryUse(Device &On, size_t &Free, size_t &Total) {
  HIPSHOT_TRY(On.backend().memoryUse(Free, Total));
  if (BlockCache *Cache = BlockCache::of(On, MemoryKind::Device))
    Free = std::min(Total, Free + Cache->deviceBytes());
  return {};
}

Status registerHost(Device &Owner, void *Host, size_t Size, unsigned Flags) {
  // This does nothing but fail if a page is missing.
  const size_t Before = reinterpret_cast<uintptr_t>(Host) % getpagesize();
  if (Size > SIZE_MAX / 2 || BlockCache::holds(Host) ||
      msync(static_cast<char *>(Host) - Before, Before + Size, MS_ASYNC) != 0)
    return {Error::InvalidValue, "hipHostRegister was given addresses that the "
                                 "program does not have; check the size"};
  if (overlapsAllocation(Host, Size))
    return Error::HostMemoryAlreadyRegistered;
  void *Mapped = nullptr;
  HIPSHOT_TRY(Owner.backend().registerHost(Host, Size, Mapped));
  addOwned({static_cast<char *>(Mapped), static_cast<char *>(Host), Size,
            MemoryKind::Registered, Flags, &Owner});
  return {};
}

static Status waitForUsers(const Allocation &Block) {
  Status Drained;
  for (Device *Each : Device::all()) {
    if (Each != Block.Owner && !Block.HostBase)
      Each->flush();
    else if (Status Result = Each->drain(); !Result.ok())
      Drained = Result;
  }
  return Drained;
}

Status release(const Allocation &Block) {
  Status Drained = waitForUsers(Block), Released = releaseIdle(Block);
  return Drained.ok() ? Released : Drained;
}

Status releaseForReuse(const Allocation &Block) {
  Device &Owner = *Block.Owner;
  BlockCache *Cache = BlockCache::of(Owner, Block.Kind);
  if (!Cache || Block.IsExported)
    return release(Block);
  // The driver would have waited for other libraries' work too. Only it knows
  // which other devices it must wait for.
  Owner.noteUse();
  Status Drained = waitForUsers(Block);
  bool IsUnused =
      Drained.ok() && std::ranges::all_of(Device::all(), [&](Device *Each) {
        return Each == &Owner || Each->isIdle();
      });
  Status Released = releaseIdle(Block, IsUnused ? Cache : nullptr);
  return Drained.ok() ? Released : Drained;
}

/// How many bytes from Start on have that access, in mappings that adjoin. It
/// stops looking once there are Wanted.
static size_t mappedBytes(const char *Start, Protection Access,
                          __uint128_t Wanted) {
  const char *End = Start;
  while (size_t(End - Start) < Wanted) {
    std::optional<Allocation> Block = findAllocation(End);
    if (!Block || Block->Kind != MemoryKind::Mapped ||
        Block->Flags < unsigned(Access))
      break;
    End = Block->Base + Block->Size;
  }
  return End - Start;
}

/// Checks one side of a copy or fill. Known is whether it is in an allocation.
static Status checkRegion(const void *Base, size_t Width, size_t Height,
                          size_t Depth, size_t Pitch, size_t SlicePitch,
                          Protection Access, bool &Known) {
  if (!Base)
    return {Error::InvalidValue, "a copy or fill was given a null pointer; "
                                 "check that its allocation succeeded"};
  auto Start = reinterpret_cast<uintptr_t>(Base);
  Placement Where = place(Start);
  size_t Remaining = Where.End - Start;
  Known = Where.Inside.Base;
  if (!Known && BlockCache::holds(Base))
    return {Error::InvalidValue, "a copy or fill was given memory that has "
                                 "been freed; free it after its last use"};
  __uint128_t Length = __uint128_t{Depth - 1} * SlicePitch +
                       __uint128_t{Height - 1} * Pitch + Width;
  if (Where.Inside.Kind == MemoryKind::Mapped) [[unlikely]] {
    Remaining = mappedBytes(static_cast<const char *>(Base), Access, Length);
    if (Length > Remaining)
      return {Error::InvalidValue,
              "a copy or fill reaches memory that is not mapped with the "
              "access that it needs; check its size, and call hipMemSetAccess"};
  }
  if (!Known || Length <= Remaining)
    return {};
  return {Error::InvalidValue,
          "a copy or fill runs past the end of an allocation, where " +
              std::to_string(Remaining) + " bytes remain; check its size"};
}

Status checkBounds(const Copy &Work, bool &Pageable) {
  bool KnownTarget = false, KnownSource = false;
  HIPSHOT_TRY(checkRegion(Work.To, Work.Width, Work.Height, Work.Depth,
                          Work.ToPitch, Work.ToSlicePitch,
                          Protection::ReadWrite, KnownTarget));
  HIPSHOT_TRY(checkRegion(Work.From, Work.Width, Work.Height, Work.Depth,
                          Work.FromPitch, Work.FromSlicePitch, Protection::Read,
                          KnownSource));
  Pageable = !KnownTarget || !KnownSource;
  return {};
}

Status checkBounds(const Fill &Work) {
  bool Known = false;
  return checkRegion(Work.To, Work.Width, Work.Height, 1, Work.Pitch, 0,
                     Protection::ReadWrite, Known);
}

Status checkBounds(ValueOperations Work) {
  for (const ValueOperation &Each : Work) {
    bool Known = false;
    HIPSHOT_TRY(checkRegion(Each.Address, Each.Size, 1, 1, 0, 0,
                            Each.Does == ValueOperation::Write
                                ? Protection::ReadWrite
                                : Protection::Read,
                            Known));
  }
  return {};
}

} // namespace hipshot
