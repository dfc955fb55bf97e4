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
  /// Leaves the null stream's ordering and pageable copies to the core.
  BareDevice,
  DeviceCount
};

struct Recording {
  std::atomic<long> Kernels, Variants, Chained, DirectLaunches;
  std::atomic<long> GraphLaunches, ForkedGraphs, LiveGraphs, Patches;
  std::atomic<long> EventWaits, DeviceWaits;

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
