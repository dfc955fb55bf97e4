#include "memory/Mappings.h"

#include "memory/Memory.h"

#include <algorithm>
#include <map>
#include <mutex>

#include <unistd.h>

namespace hipshot::mappings {

namespace {

struct Physical {
  Device *Owner;
  PhysicalHandle Native;
  /// 0 if it was imported, when only the backend knows.
  size_t Size;
  bool Exportable;
  size_t References = 1, Mappings = 0;
};

struct Mapping {
  size_t Size;
  Physical *Memory;
  std::array<Protection, MaxDevices> Access = {};
};

struct Reservation {
  size_t Size;
  Device *Owner;
};

struct AddressSpace {
  std::mutex Mutex;
  std::map<Handle, std::unique_ptr<Physical>> Memories;
  std::map<char *, Reservation> Reserved;
  std::map<char *, Mapping> Mapped;
};

} // namespace

/// Never destroyed, since global destructors unmap memory.
static AddressSpace &space() {
  static AddressSpace &Instance = *new AddressSpace;
  return Instance;
}

static Status checkSupport(const Device &On) {
  if (On.info().VirtualMemory)
    return {};
  return {Error::NotSupported,
          On.info().Name + " has no virtual memory; use hipMalloc"};
}

static BackendVirtualMemory &driverOf(Device &On) {
  return *On.backend().virtualMemory();
}

/// The entry whose range holds the byte at Address, or null.
template <class Ranges> static auto *holding(Ranges &All, const void *Address) {
  auto *Byte = static_cast<char *>(const_cast<void *>(Address));
  auto After = All.upper_bound(Byte);
  auto *Before = After == All.begin() ? nullptr : &*std::prev(After);
  return Before && size_t(Byte - Before->first) < Before->second.Size ? Before
                                                                      : nullptr;
}

static Status findHeld(Handle Memory, Physical *&Result) {
  auto Found = space().Memories.find(Memory);
  if (Found == space().Memories.end() || Found->second->References == 0)
    return Error::InvalidValue;
  Result = Found->second.get();
  return {};
}

static Handle addPhysical(const Physical &Made) {
  auto Owned = std::make_unique<Physical>(Made);
  Handle Key = Owned.get();
  space().Memories.emplace(Key, std::move(Owned));
  return Key;
}

static Status releaseIfUnused(Physical &Memory) {
  if (Memory.References != 0 || Memory.Mappings != 0)
    return {};
  Status Result = driverOf(*Memory.Owner).release(Memory.Native);
  space().Memories.erase(&Memory);
  return Result;
}

static Status checkGranules(Device &On, size_t Size,
                            const void *Base = nullptr) {
  size_t Granule = 0;
  HIPSHOT_TRY(driverOf(On).granularity(Granule));
  if (Size != 0 && (Size | reinterpret_cast<uintptr_t>(Base)) % Granule == 0)
    return {};
  return {Error::InvalidValue,
          "virtual memory comes in multiples of " + std::to_string(Granule) +
              " bytes; round the size and address to that"};
}

/// The starts of the mappings that make up exactly this range.
static Status listWhole(void *Base, size_t Size, std::vector<char *> &Starts) {
  auto *Next = static_cast<char *>(Base);
  do {
    auto Found = space().Mapped.find(Next);
    if (Found == space().Mapped.end() || Found->second.Size > Size)
      return {Error::InvalidValue,
              "a range is not made of whole mappings; give the addresses and "
              "sizes that hipMemMap was given"};
    Starts.push_back(Next);
    Next += Found->second.Size;
    Size -= Found->second.Size;
  } while (Size != 0);
  return {};
}

static bool overlapsMapping(char *Base, size_t Size) {
  auto Next = space().Mapped.lower_bound(Base);
  return holding(space().Mapped, Base) ||
         (Next != space().Mapped.end() && size_t(Next->first - Base) < Size);
}

static Allocation allocationOf(char *Base, const Mapping &Each) {
  return {Base,
          nullptr,
          Each.Size,
          MemoryKind::Mapped,
          unsigned(std::ranges::max(Each.Access)),
          Each.Memory->Owner};
}

Status granularity(Device &On, size_t &Bytes) {
  HIPSHOT_TRY(checkSupport(On));
  std::lock_guard Lock(space().Mutex);
  return driverOf(On).granularity(Bytes);
}

Status reserve(Device &On, size_t Size, size_t Alignment, void *Wanted,
               void *&Base) {
  HIPSHOT_TRY(checkSupport(On));
  // The code is that of AMD's runtime.
  if (Size == 0 || Size % getpagesize() != 0 ||
      (Alignment & (Alignment - 1)) != 0)
    return {Error::OutOfMemory, "addresses were not reserved; ask for whole "
                                "pages, aligned to a power of two"};
  std::lock_guard Lock(space().Mutex);
  HIPSHOT_TRY(driverOf(On).reserve(Size, Alignment, Wanted, Base));
  space().Reserved[static_cast<char *>(Base)] = {Size, &On};
  return {};
}

Status unreserve(void *Base, size_t Size) {
  std::lock_guard Lock(space().Mutex);
  auto Found = space().Reserved.find(static_cast<char *>(Base));
  if (Found == space().Reserved.end() || Found->second.Size != Size ||
      overlapsMapping(Found->first, Size))
    return Error::InvalidValue;
  HIPSHOT_TRY(driverOf(*Found->second.Owner).unreserve(Base, Size));
  space().Reserved.erase(Found);
  return {};
}

Status create(Device &On, size_t Size, bool Exportable, Handle &Made) {
  HIPSHOT_TRY(checkSupport(On));
  On.flush();
  std::lock_guard Lock(space().Mutex);
  HIPSHOT_TRY(checkGranules(On, Size));
  if (Size > On.info().GlobalBytes)
    return Error::OutOfMemory;
  PhysicalHandle Native = 0;
  HIPSHOT_TRY(driverOf(On).create(Size, Exportable, Native));
  Made = addPhysical({&On, Native, Size, Exportable});
  return {};
}

Status importFile(Device &On, int File, Handle &Made) {
  HIPSHOT_TRY(checkSupport(On));
  std::lock_guard Lock(space().Mutex);
  PhysicalHandle Native = 0;
  HIPSHOT_TRY(driverOf(On).importFile(File, Native));
  Made = addPhysical({&On, Native, 0, true});
  return {};
}

Status retain(const void *Address, Handle &Mapped) {
  std::lock_guard Lock(space().Mutex);
  auto *Found = holding(space().Mapped, Address);
  if (!Found)
    return Error::InvalidValue;
  ++Found->second.Memory->References;
  Mapped = Found->second.Memory;
  return {};
}

Status release(Handle Memory) {
  std::lock_guard Lock(space().Mutex);
  Physical *Held = nullptr;
  HIPSHOT_TRY(findHeld(Memory, Held));
  --Held->References;
  return releaseIfUnused(*Held);
}

Status exportFile(Handle Memory, int &File) {
  std::lock_guard Lock(space().Mutex);
  Physical *Held = nullptr;
  HIPSHOT_TRY(findHeld(Memory, Held));
  if (!Held->Exportable)
    return {Error::InvalidValue, "memory was not exported; create it with "
                                 "hipMemHandleTypePosixFileDescriptor"};
  return driverOf(*Held->Owner).exportFile(Held->Native, File);
}

Status describe(Handle Memory, Device *&Owner, bool &Exportable) {
  std::lock_guard Lock(space().Mutex);
  Physical *Held = nullptr;
  HIPSHOT_TRY(findHeld(Memory, Held));
  Owner = Held->Owner;
  Exportable = Held->Exportable;
  return {};
}

Status map(void *Base, size_t Size, Handle Memory) {
  auto *Start = static_cast<char *>(Base);
  std::lock_guard Lock(space().Mutex);
  Physical *Held = nullptr;
  HIPSHOT_TRY(findHeld(Memory, Held));
  HIPSHOT_TRY(checkGranules(*Held->Owner, Size, Base));
  const auto *Room = holding(space().Reserved, Base);
  if (!Room || Size > Room->second.Size - (Start - Room->first) ||
      overlapsMapping(Start, Size) || (Held->Size != 0 && Size > Held->Size))
    return {Error::InvalidValue,
            "memory was not mapped; use reserved addresses that are free, and "
            "no more than the memory's size"};
  HIPSHOT_TRY(driverOf(*Held->Owner).map(Base, Size, Held->Native));
  ++Held->Mappings;
  addAllocation(allocationOf(Start, space().Mapped[Start] = {Size, Held}));
  return {};
}

Status unmap(void *Base, size_t Size) {
  Status Drained;
  for (Device *Each : Device::all()) {
    if (Status Result = Each->drain(); !Result.ok())
      Drained = Result;
    // A driver's graph may have resolved the addresses of its copies.
    Each->noteSettingChanged();
  }
  std::lock_guard Lock(space().Mutex);
  std::vector<char *> Starts;
  HIPSHOT_TRY(listWhole(Base, Size, Starts));
  for (char *Start : Starts) {
    const Mapping Doomed = space().Mapped.at(Start);
    HIPSHOT_TRY(driverOf(*Doomed.Memory->Owner).unmap(Start, Doomed.Size));
    disown(allocationOf(Start, Doomed));
    space().Mapped.erase(Start);
    --Doomed.Memory->Mappings;
    HIPSHOT_TRY(releaseIfUnused(*Doomed.Memory));
  }
  return Drained;
}

Status protect(void *Base, size_t Size, Device &For, Protection Access) {
  HIPSHOT_TRY(checkSupport(For));
  if (Access != Protection::ReadWrite)
    HIPSHOT_TRY(For.drain());
  std::lock_guard Lock(space().Mutex);
  std::vector<char *> Starts;
  HIPSHOT_TRY(listWhole(Base, Size, Starts));
  for (char *Start : Starts) {
    Mapping &Each = space().Mapped.at(Start);
    HIPSHOT_TRY(driverOf(For).protect(Start, Each.Size, Access));
    Each.Access[For.index()] = Access;
    addAllocation(allocationOf(Start, Each));
  }
  return {};
}

Status protectionOf(const void *Address, const Device &For,
                    Protection &Access) {
  std::lock_guard Lock(space().Mutex);
  const auto *Found = holding(space().Mapped, Address);
  if (!Found)
    return Error::InvalidValue;
  Access = Found->second.Access[For.index()];
  return {};
}

} // namespace hipshot::mappings
