// Addresses and memory that are acquired apart, and then joined.
#pragma once

#include "support/Status.h"

namespace hipshot {

/// A backend's name for memory that has no address of its own.
using PhysicalHandle = unsigned long long;

/// Numbered as HIP and CUDA number them.
enum class Protection { None = 0, Read = 1, ReadWrite = 3 };

/// The core makes one call at a time. All devices of a backend share their
/// addresses, and none of this ends at a reset.
class BackendVirtualMemory {
public:
  /// The sizes and addresses of mappings are multiples of this.
  virtual Status granularity(size_t &Bytes) = 0;
  /// Alignment is 0 or a power of two. Wanted is a hint, or null.
  virtual Status reserve(size_t Size, size_t Alignment, void *Wanted,
                         void *&Base) = 0;
  virtual Status unreserve(void *Base, size_t Size) = 0;

  virtual Status create(size_t Size, bool Exportable, PhysicalHandle &Made) = 0;
  virtual Status release(PhysicalHandle Memory) = 0;
  /// The caller owns the file descriptor, in both.
  virtual Status exportFile(PhysicalHandle Memory, int &File) = 0;
  virtual Status importFile(int File, PhysicalHandle &Made) = 0;

  /// No device has access at first. Fails if the memory is smaller.
  virtual Status map(void *Base, size_t Size, PhysicalHandle Memory) = 0;
  virtual Status unmap(void *Base, size_t Size) = 0;
  /// Sets this device's access to one mapping.
  virtual Status protect(void *Base, size_t Size, Protection Access) = 0;

protected:
  ~BackendVirtualMemory() = default;
};

} // namespace hipshot
