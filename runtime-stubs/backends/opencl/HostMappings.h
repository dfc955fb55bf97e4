// Virtual memory for a device that shares the host's addresses. Memory is a
// file with no name, and its handle the file's descriptor.
#pragma once

#include "contract/VirtualMemory.h"

namespace hipshot::opencl {

class HostMappings final : public BackendVirtualMemory {
public:
  Status granularity(size_t &Bytes) override;
  Status reserve(size_t Size, size_t Alignment, void *Wanted,
                 void *&Base) override;
  Status unreserve(void *Base, size_t Size) override;
  Status create(size_t Size, bool Exportable, PhysicalHandle &Made) override;
  Status release(PhysicalHandle Memory) override;
  Status exportFile(PhysicalHandle Memory, int &File) override;
  Status importFile(int File, PhysicalHandle &Made) override;
  Status map(void *Base, size_t Size, PhysicalHandle Memory) override;
  Status unmap(void *Base, size_t Size) override;
  Status protect(void *Base, size_t Size, Protection Access) override;
};

} // namespace hipshot::opencl
