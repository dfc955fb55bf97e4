// Sharing device memory and events with other processes.
#include "api/Entry.h"
#include "memory/Memory.h"
#include "streams/StreamSet.h"

#include <bit>
#include <utility>

using namespace hipshot;

/// Held to change how many times imported memory is open.
static constinit std::mutex ImportMutex;

static Status checkSharing(const Device &On) {
  if (On.info().SharesWithProcesses)
    return {};
  return {Error::NotSupported,
          On.info().Name + " cannot share allocations or events with other "
                           "processes; use hipMemExportToShareableHandle"};
}

hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t *Result, void *Address) {
  return withCurrentDevice([&](Device &) {
    std::optional<Allocation> Block = findAllocation(Address);
    HIPSHOT_TRY(require(Result && Block && Block->Kind == MemoryKind::Device));
    HIPSHOT_TRY(checkSharing(*Block->Owner));
    SharedHandle Shared{};
    HIPSHOT_TRY(Block->Owner->backend().shareMemory(Address, Shared));
    if (!std::exchange(Block->IsExported, true))
      addAllocation(*Block);
    return store(Result, std::bit_cast<hipIpcMemHandle_t>(Shared));
  });
}

hipError_t hipIpcOpenMemHandle(void **Result, hipIpcMemHandle_t Given,
                               unsigned Flags) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Result && Flags == hipIpcMemLazyEnablePeerAccess));
    HIPSHOT_TRY(checkSharing(On));
    On.flush();
    std::lock_guard Lock(ImportMutex);
    void *Base = nullptr;
    size_t Size = 0;
    HIPSHOT_TRY(On.backend().importMemory(std::bit_cast<SharedHandle>(Given),
                                          Base, Size));
    Allocation Block = findAllocation(Base).value_or(
        Allocation{static_cast<char *>(Base), nullptr, Size,
                   MemoryKind::Imported, 0, &On});
    ++Block.Flags;
    addOwned(Block);
    return store(Result, Base);
  });
}

hipError_t hipIpcCloseMemHandle(void *Base) {
  return withCurrentDevice([&](Device &) {
    std::lock_guard Lock(ImportMutex);
    std::optional<Allocation> Block = findAllocation(Base);
    HIPSHOT_TRY(require(Block && Block->Base == Base &&
                        Block->Kind == MemoryKind::Imported));
    if (--Block->Flags == 0)
      return release(*Block);
    addAllocation(*Block);
    return Block->Owner->backend().release(MemoryKind::Imported, Base);
  });
}

hipError_t hipIpcGetEventHandle(hipIpcEventHandle_t *Result,
                                hipEvent_t Handle) {
  if (!Result || !Handle)
    return finish(Error::InvalidValue);
  return withFound(findEvent, Handle, [&](Event &Marker) {
    HIPSHOT_TRY(checkSharing(Marker.device()));
    SharedHandle Shared{};
    HIPSHOT_TRY(Marker.share(Shared));
    return store(Result, std::bit_cast<hipIpcEventHandle_t>(Shared));
  });
}

hipError_t hipIpcOpenEventHandle(hipEvent_t *Result,
                                 hipIpcEventHandle_t Given) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Result));
    HIPSHOT_TRY(checkSharing(On));
    Event *Opened = nullptr;
    HIPSHOT_TRY(
        streamsOf(On).importEvent(std::bit_cast<SharedHandle>(Given), Opened));
    return store(Result, Opened->handle());
  });
}
