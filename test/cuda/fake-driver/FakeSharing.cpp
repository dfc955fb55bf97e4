// Virtual memory and sharing between processes, in the test double. Addresses
// have no memory behind them, and a shared handle holds one number.
#include "Fake.h"

namespace hipshot::cuda {

static constexpr uintptr_t UnusedAddresses = uintptr_t{1} << 44;

void fake::cuMemGetAllocationGranularity(size_t *Bytes,
                                         const MemoryProperties *, int) {
  *Bytes = 2 << 20;
}
void fake::cuMemAddressReserve(void **Base, size_t Size, size_t, void *,
                               unsigned long long) {
  static uintptr_t Next = 2 * UnusedAddresses;
  *Base = reinterpret_cast<void *>((Next += Size) - Size);
  record("reserve %zu", Size);
}
void fake::cuMemAddressFree(void *, size_t Size) {
  record("unreserve %zu", Size);
}

void fake::cuMemCreate(MemoryHandle *Made, size_t Size,
                       const MemoryProperties *Wanted, unsigned long long) {
  static MemoryHandle Created = 0;
  record("create memory %llu of %zu on %d, handle types %d", *Made = ++Created,
         Size, Wanted->Device, Wanted->HandleTypes);
}
void fake::cuMemRelease(MemoryHandle Memory) {
  record("release memory %llu", Memory);
}
void fake::cuMemExportToShareableHandle(void *File, MemoryHandle Memory, int,
                                        unsigned long long) {
  *static_cast<int *>(File) = 100 + int(Memory);
}
void fake::cuMemImportFromShareableHandle(MemoryHandle *Made, void *File, int) {
  *Made = reinterpret_cast<uintptr_t>(File);
}
void fake::cuMemMap(void *, size_t Size, size_t, MemoryHandle Memory,
                    unsigned long long) {
  record("map %zu of memory %llu", Size, Memory);
}
void fake::cuMemUnmap(void *, size_t Size) { record("unmap %zu", Size); }
void fake::cuMemSetAccess(void *, size_t, const MemoryAccess *Wanted, size_t) {
  record("give device %d access %d", Wanted->Device, Wanted->Flags);
}

void fake::cuMemGetAddressRange(void **, size_t *Size, void *) { *Size = 64; }
void fake::cuIpcGetMemHandle(SharedHandle *Shared, void *) { *Shared = {{7}}; }
void fake::cuIpcOpenMemHandle(void **Base, SharedHandle Shared, unsigned) {
  *Base = reinterpret_cast<void *>(UnusedAddresses);
  record("open shared memory %d", Shared.Bytes[0]);
}
void fake::cuIpcCloseMemHandle(void *) { record("close shared memory"); }
void fake::cuIpcGetEventHandle(SharedHandle *Shared, EventHandle Event) {
  *Shared = {{char(Event->Number)}};
}
void fake::cuIpcOpenEventHandle(EventHandle *Event, SharedHandle Shared) {
  *Event = create<OpaqueEvent>();
  (*Event)->Number = 100 + Shared.Bytes[0];
}

} // namespace hipshot::cuda
