#pragma once

#include "backends/hip/Library.h"
#include "contract/VirtualMemory.h"

namespace hipshot::amd {

class HipVirtualMemory final : public BackendVirtualMemory {
public:
  explicit HipVirtualMemory(int Ordinal)
      : Location{hipMemLocationTypeDevice, Ordinal} {}

  Status granularity(size_t &Bytes) override {
    const hipMemAllocationProp Wanted = properties(false);
    return Amd.MemGetAllocationGranularity(&Bytes, &Wanted,
                                           hipMemAllocationGranularityMinimum);
  }
  Status reserve(size_t Size, size_t Alignment, void *Wanted,
                 void *&Base) override {
    return Amd.MemAddressReserve(&Base, Size, Alignment, Wanted, 0);
  }
  Status unreserve(void *Base, size_t Size) override {
    return Amd.MemAddressFree(Base, Size);
  }

  Status create(size_t Size, bool Exportable, PhysicalHandle &Made) override {
    const hipMemAllocationProp Wanted = properties(Exportable);
    Native Memory = nullptr;
    HIPSHOT_TRY(Amd.MemCreate(&Memory, Size, &Wanted, 0));
    Made = reinterpret_cast<PhysicalHandle>(Memory);
    return {};
  }
  Status release(PhysicalHandle Memory) override {
    return Amd.MemRelease(nativeOf(Memory));
  }
  Status exportFile(PhysicalHandle Memory, int &File) override {
    return Amd.MemExportToShareableHandle(&File, nativeOf(Memory), AsFile, 0);
  }
  Status importFile(int File, PhysicalHandle &Made) override {
    // From HIP 7.1 on, the library takes the descriptor's value.
    constexpr int TakesValue = 70100000;
    int Version = 0;
    HIPSHOT_TRY(Amd.RuntimeGetVersion(&Version));
    DeviceScope Scope(Location.id);
    Native Memory = nullptr;
    HIPSHOT_TRY(Amd.MemImportFromShareableHandle(
        &Memory,
        Version >= TakesValue ? reinterpret_cast<void *>(intptr_t{File})
                              : &File,
        AsFile));
    Made = reinterpret_cast<PhysicalHandle>(Memory);
    return {};
  }

  Status map(void *Base, size_t Size, PhysicalHandle Memory) override {
    return Amd.MemMap(Base, Size, 0, nativeOf(Memory), 0);
  }
  Status unmap(void *Base, size_t Size) override {
    return Amd.MemUnmap(Base, Size);
  }
  Status protect(void *Base, size_t Size, Protection Access) override {
    const hipMemAccessDesc Wanted{Location, hipMemAccessFlags(Access)};
    return Amd.MemSetAccess(Base, Size, &Wanted, 1);
  }

private:
  using Native = hipMemGenericAllocationHandle_t;
  static constexpr auto AsFile = hipMemHandleTypePosixFileDescriptor;

  static Native nativeOf(PhysicalHandle Memory) {
    return reinterpret_cast<Native>(Memory);
  }
  hipMemAllocationProp properties(bool Exportable) const {
    return {hipMemAllocationTypePinned,
            Exportable ? AsFile : hipMemHandleTypeNone,
            Location,
            nullptr,
            {}};
  }

  hipMemLocation Location;
};

} // namespace hipshot::amd
