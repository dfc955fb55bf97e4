#include "streams/StagingRing.h"

#include "memory/CopyCrew.h"

#include <algorithm>
#include <bit>
#include <utility>

#include <sys/mman.h>

namespace hipshot {

size_t StagingRing::sizeFor(size_t Bytes) const {
  return std::clamp(std::bit_floor(Bytes / 2), SegmentBytes, MostBytes);
}

Status StagingRing::reserve() {
  for (std::unique_ptr<BackendEvent> &Each : Events)
    HIPSHOT_TRY(On.backend().createEvent({.Timing = false}, Each));
  void *Mapping = mmap(nullptr, reservedBytes(), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Mapping == MAP_FAILED)
    return Error::OutOfMemory;
  // The driver pins a huge page much sooner than as many small ones.
  madvise(Mapping, reservedBytes(), MADV_HUGEPAGE);
  // After a fork, a write could otherwise move a page from under the device.
  madvise(Mapping, reservedBytes(), MADV_DONTFORK);
  Reserved = static_cast<char *>(Mapping);
  Memory = Reserved + -reinterpret_cast<uintptr_t>(Mapping) % SegmentBytes;
  return {};
}

Status StagingRing::grow(size_t Size) {
  if (!Reserved)
    HIPSHOT_TRY(reserve());
  // Most of the cost is the clearing of each page when it is first written.
  CopyCrew &Crew = CopyCrew::get();
  for (size_t Offset = Pinned; Offset != Size; Offset += SegmentBytes)
    Crew.post(Memory + Offset, "", 1);
  Crew.rouse((Size - Pinned) / SegmentBytes);
  Crew.finish();

  void *OnDevice = nullptr;
  HIPSHOT_TRY(
      On.backend().registerHost(Memory + Pinned, Size - Pinned, OnDevice));
  Registrations.push_back(Memory + std::exchange(Pinned, Size));
  return {};
}

void StagingRing::clear() {
  Events = {};
  for (char *Start : std::exchange(Registrations, {}))
    (void)On.backend().release(MemoryKind::Registered, Start);
  if (Reserved)
    munmap(std::exchange(Reserved, nullptr), reservedBytes());
  Pinned = 0;
}

} // namespace hipshot
