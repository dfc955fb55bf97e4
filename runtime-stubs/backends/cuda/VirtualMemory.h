#pragma once

#include "backends/cuda/Driver.h"
#include "contract/VirtualMemory.h"

namespace hipshot::cuda {

class VirtualMemory final : public BackendVirtualMemory {
public:
  explicit VirtualMemory(Context &Owner) : Owner(Owner) {}

  Status granularity(size_t &Bytes) override {
    const MemoryProperties Wanted{.Device = Owner.device()};
    return Owner.call(cuMemGetAllocationGranularity, &Bytes, &Wanted,
                      CU_MEM_ALLOC_GRANULARITY_MINIMUM);
  }
  Status reserve(size_t Size, size_t Alignment, void *Wanted,
                 void *&Base) override {
    return Owner.call(cuMemAddressReserve, &Base, Size, Alignment, Wanted, 0);
  }
  Status unreserve(void *Base, size_t Size) override {
    return Owner.call(cuMemAddressFree, Base, Size);
  }

  Status create(size_t Size, bool Exportable, PhysicalHandle &Made) override {
    const MemoryProperties Wanted{.HandleTypes = Exportable ? AsFile : 0,
                                  .Device = Owner.device()};
    return Owner.call(cuMemCreate, &Made, Size, &Wanted, 0);
  }
  Status release(PhysicalHandle Memory) override {
    return Owner.call(cuMemRelease, Memory);
  }
  Status exportFile(PhysicalHandle Memory, int &File) override {
    return Owner.call(cuMemExportToShareableHandle, &File, Memory, AsFile, 0);
  }
  Status importFile(int File, PhysicalHandle &Made) override {
    return Owner.call(cuMemImportFromShareableHandle, &Made,
                      reinterpret_cast<void *>(intptr_t{File}), AsFile);
  }

  Status map(void *Base, size_t Size, PhysicalHandle Memory) override {
    return Owner.call(cuMemMap, Base, Size, 0, Memory, 0);
  }
  Status unmap(void *Base, size_t Size) override {
    return Owner.call(cuMemUnmap, Base, Size);
  }
  Status protect(void *Base, size_t Size, Protection Access) override {
    const MemoryAccess Wanted{.Device = Owner.device(), .Flags = int(Access)};
    return Owner.call(cuMemSetAccess, Base, Size, &Wanted, 1);
  }

private:
  static constexpr int AsFile = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;

  Context &Owner;
};

} // namespace hipshot::cuda
