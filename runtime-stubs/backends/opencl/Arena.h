// Memory for a CPU's kernels, away from the C heap. It comes in chunks that
// hold nothing but allocations, so an overrun meets another of those or an
// unused margin, as on a GPU. Past the margin is a fence, where it faults.
#pragma once

#include "backends/opencl/FreeRanges.h"

#include <mutex>
#include <unordered_map>

namespace hipshot::opencl {

/// Any thread may call any method.
class Arena {
public:
  static constexpr size_t Alignment = 256;
  static constexpr size_t MarginBytes = size_t{64} << 10;
  static constexpr size_t FenceBytes = size_t{1} << 20;
  /// Of freed memory, at most this much is kept from the system.
  static constexpr size_t MostKeptBytes = size_t{64} << 20;

  ~Arena();

  /// Zeroed and aligned, or null.
  void *allocate(size_t Size);
  size_t sizeOf(void *Base);
  /// False if Base is not one of this arena's allocations.
  bool release(void *Base);

  /// Of any arena. This takes a lock that is never held across a fault.
  static bool isFence(const void *Address);

private:
  char *takeZeroed(size_t Size);
  bool addChunk(size_t Least);
  void returnKept();

  std::mutex Mutex;
  std::unordered_map<void *, size_t> Sizes;
  /// Without their margins and fences.
  FreeRanges::SizesByStart Chunks;
  size_t ChunkBytes = 0;
  /// Freed memory, and memory that is all zeros and takes up no pages.
  FreeRanges Kept, Fresh;
};

} // namespace hipshot::opencl
