// Virtual memory and sharing between processes, in the test double. Addresses
// have no memory behind them, and a shared handle holds one number.
#include "Fake.h"

using namespace fake;

struct ihipMemGenericAllocationHandle {
  int Number;
};

static char *const UnusedAddresses = reinterpret_cast<char *>(1UL << 44);

hipError_t hipMemGetAllocationGranularity(size_t *Bytes,
                                          const hipMemAllocationProp *,
                                          hipMemAllocationGranularity_flags) {
  *Bytes = 4096;
  return hipSuccess;
}
hipError_t hipMemAddressReserve(void **Base, size_t Size, size_t, void *,
                                unsigned long long) {
  static size_t Used = 1 << 30;
  *Base = UnusedAddresses + (Used += Size) - Size;
  return record("reserve %zu", Size);
}
hipError_t hipMemAddressFree(void *, size_t Size) {
  return record("unreserve %zu", Size);
}

hipError_t hipMemCreate(hipMemGenericAllocationHandle_t *Made, size_t Size,
                        const hipMemAllocationProp *Wanted,
                        unsigned long long) {
  static int Created = 0;
  *Made = new ihipMemGenericAllocationHandle{++Created};
  return record("create memory %d of %zu on %d, handle types %d", Created, Size,
                Wanted->location.id, Wanted->requestedHandleType);
}
hipError_t hipMemRelease(hipMemGenericAllocationHandle_t Memory) {
  record("release memory %d", Memory->Number);
  delete Memory;
  return hipSuccess;
}
hipError_t hipMemExportToShareableHandle(void *File,
                                         hipMemGenericAllocationHandle_t Memory,
                                         hipMemAllocationHandleType,
                                         unsigned long long) {
  *static_cast<int *>(File) = 100 + Memory->Number;
  return hipSuccess;
}
hipError_t
hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t *Made,
                                void *File, hipMemAllocationHandleType) {
  *Made = new ihipMemGenericAllocationHandle{*static_cast<int *>(File)};
  return hipSuccess;
}
hipError_t hipMemMap(void *, size_t Size, size_t,
                     hipMemGenericAllocationHandle_t Memory,
                     unsigned long long) {
  return record("map %zu of memory %d", Size, Memory->Number);
}
hipError_t hipMemUnmap(void *, size_t Size) {
  return record("unmap %zu", Size);
}
hipError_t hipMemSetAccess(void *, size_t, const hipMemAccessDesc *Wanted,
                           size_t) {
  return record("give device %d access %d", Wanted->location.id, Wanted->flags);
}

hipError_t hipMemGetAddressRange(void **Start, size_t *Size, void *Address) {
  *Start = static_cast<char *>(Address) - 16;
  *Size = 80;
  return hipSuccess;
}
hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t *Shared, void *) {
  *Shared = {{7}};
  return hipSuccess;
}
hipError_t hipIpcOpenMemHandle(void **Base, hipIpcMemHandle_t Shared,
                               unsigned) {
  *Base = UnusedAddresses;
  return record("open shared memory %d", Shared.reserved[0]);
}
hipError_t hipIpcCloseMemHandle(void *) {
  return record("close shared memory");
}
hipError_t hipIpcGetEventHandle(hipIpcEventHandle_t *Shared, hipEvent_t Event) {
  *Shared = {{char(Event->Number)}};
  return hipSuccess;
}
hipError_t hipIpcOpenEventHandle(hipEvent_t *Event,
                                 hipIpcEventHandle_t Shared) {
  *Event = new ihipEvent_t{100 + Shared.reserved[0]};
  return hipSuccess;
}
