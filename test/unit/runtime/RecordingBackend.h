// The tests' only backend: simulated devices that count what they are given.
#pragma once

#include "gather/Clock.h"

#include <atomic>

namespace hipshot::test {

enum DeviceNumber {
  /// Like NVIDIA's.
  GatheringDevice,
  /// The same with gathering off.
  DirectDevice,
  /// Leaves the null stream's ordering to the core, which neither stages
  /// copies nor reuses memory for it.
  BareDevice,
  DeviceCount
};

inline constexpr long DeviceBytes = 1 << 30;
/// The shortest copy that is staged, and one that is sure to be.
inline constexpr size_t ShortCopy = 256, LongCopy = 2048;

struct Recording {
  std::atomic<long> Kernels, Variants, Chained, DirectLaunches;
  std::atomic<long> GraphLaunches, ForkedGraphs, LiveGraphs, Patches;
  std::atomic<long> EventWaits, StreamWaits, DeviceWaits;
  /// Launches of the transfer kernel, and what the driver was given as such.
  std::atomic<long> Transfers, Fills, Copies;
  std::atomic<long> Allocations, LiveBlocks, LiveBytes, RegisteredBytes;

  /// The devices share this much memory of all kinds.
  std::atomic<long> Room = DeviceBytes;
  std::atomic<bool> HasFault;
  /// Memory that another library had the driver make.
  std::atomic<const void *> ForeignMemory;

  /// A launch with this key fails, unless it is 0.
  std::atomic<uint64_t> FailingKey;
  std::atomic<bool> OtherClients;
};

inline Recording Recorded;

/// Set while the calling thread is in the backend's launch path.
inline thread_local bool InsideBackend = false;

/// The time that gathering goes by stands still otherwise.
void advanceTime(gather::Time Step);

} // namespace hipshot::test
