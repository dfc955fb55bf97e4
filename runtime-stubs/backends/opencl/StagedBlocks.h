// Argument blocks that are too large for a parameter, and so lie in the
// device's memory while their launches are queued.
#pragma once

#include "backends/opencl/Transfers.h"

#include <deque>
#include <span>
#include <vector>

namespace hipshot::opencl {

/// For one kernel, so all blocks have one size. One call at a time.
class StagedBlocks {
public:
  StagedBlocks(Memory &Storage, const Transfers &Access)
      : Storage(Storage), Access(Access) {}
  StagedBlocks(const StagedBlocks &) = delete;
  ~StagedBlocks();

  /// Copies Block to Address, in time for the next command on Queue.
  cl_int stage(cl_command_queue Queue, std::span<const char> Block,
               void *&Address);
  /// Keeps the last block until Launch is complete.
  void keepFor(EventRef Launch) { Slots.back().User = std::move(Launch); }

private:
  struct Slot {
    void *Address;
    /// What a queued copy reads.
    std::vector<char> Source;
    EventRef User;
  };

  Memory &Storage;
  const Transfers &Access;
  /// Oldest first.
  std::deque<Slot> Slots;
};

} // namespace hipshot::opencl
