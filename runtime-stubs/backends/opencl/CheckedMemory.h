// A program's allocations while its kernels are checked, each between margins.
#pragma once

#include "backends/opencl/Memory.h"

#include <mutex>
#include <unordered_map>

namespace hipshot::opencl {

/// Any thread may call any method. Those that take a Base also accept what
/// Storage allocated before checking started.
class CheckedMemory {
public:
  explicit CheckedMemory(Memory &Storage) : Storage(Storage) {}

  void *allocate(MemoryKind Kind, size_t Size);
  size_t sizeOf(void *Base);
  /// Its addresses are not used again for a long time.
  void release(void *Base);

private:
  Memory &Storage;
  std::mutex Mutex;
  std::unordered_map<void *, size_t> Margins;
};

} // namespace hipshot::opencl
