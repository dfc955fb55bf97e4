// A device's pinned memory for staged copies. It grows in segments, each pinned
// on its own, so that its cost keeps in step with the copies that it serves.
// Used while leading the crew, or during a reset.
#pragma once

#include "device/Device.h"

namespace hipshot {

class StagingRing {
public:
  static constexpr size_t Pieces = 32, Marks = 8;

  /// Both sizes are powers of 2.
  StagingRing(Device &On, size_t SegmentBytes, size_t MostBytes)
      : On(On), SegmentBytes(SegmentBytes), MostBytes(MostBytes) {}

  /// The size that suits a copy of Bytes.
  size_t sizeFor(size_t Bytes) const;
  /// Size is from sizeFor. After a failure the ring is as it was.
  Status grow(size_t Size);
  /// The device is idle.
  void clear();

  size_t size() const { return Pinned; }
  size_t segmentBytes() const { return SegmentBytes; }
  char *memory() const { return Memory; }
  /// One for each transfer that may be in flight.
  BackendEvent &mark(size_t Transfer) const {
    return *Events[Transfer % Marks];
  }

private:
  Status reserve();
  size_t reservedBytes() const { return MostBytes + SegmentBytes; }

  Device &On;
  const size_t SegmentBytes, MostBytes;
  /// Memory is the first address in Reserved that is aligned to a segment.
  char *Reserved = nullptr, *Memory = nullptr;
  size_t Pinned = 0;
  std::array<std::unique_ptr<BackendEvent>, Marks> Events;
  /// Where each growth began.
  std::vector<char *> Registrations;
};

} // namespace hipshot
