#include "streams/LateRelease.h"

#include "memory/Memory.h"
#include "streams/StreamSet.h"

#include <algorithm>
#include <mutex>
#include <utility>

namespace hipshot {

namespace {

class KeptMemory final : public DeviceResource {
public:
  struct Blocks {
    std::vector<void *> Bases;
    size_t Bytes = 0;
  };

  explicit KeptMemory(Device &) {}

  void add(Blocks More) {
    std::lock_guard Lock(Mutex);
    if (Kept.Bases.size() < More.Bases.size())
      std::swap(Kept.Bases, More.Bases);
    Kept.Bases.insert(Kept.Bases.end(), More.Bases.begin(), More.Bases.end());
    Kept.Bytes += More.Bytes;
  }
  /// Call before finding the device idle, which says nothing of later blocks.
  Blocks take() {
    std::lock_guard Lock(Mutex);
    return std::exchange(Kept, {});
  }
  static void free(Device &On, const Blocks &Unused) {
    for (void *Base : Unused.Bases)
      On.backend().release(MemoryKind::Device, Base).print();
  }

  void release(Device &On) override { free(On, take()); }

private:
  std::mutex Mutex;
  Blocks Kept;
};

} // namespace

/// Waits for a busy device if it keeps more than Tolerated bytes.
static Status freeKept(Device &On, size_t Tolerated) {
  KeptMemory &Keeper = On.resource<KeptMemory>();
  KeptMemory::Blocks Taken = Keeper.take();
  if (Taken.Bases.empty())
    return {};
  Status Drained;
  if (Taken.Bytes > Tolerated) {
    Drained = On.drain();
  } else if (!streamsOf(On).areIdle()) {
    Keeper.add(std::move(Taken));
    return {};
  }
  KeptMemory::free(On, Taken);
  return Drained;
}

void releaseLate(const Allocation &Block) {
  if (!disown(Block))
    return;
  Block.Owner->resource<KeptMemory>().add({{Block.Base}, Block.Size});
  (void)freeKept(*Block.Owner, SIZE_MAX);
}

Status releaseKeptIfIdle(Device &On) {
  return freeKept(On, On.info().GlobalBytes / 8);
}

Status releaseKept(Device &On) { return freeKept(On, 0); }

} // namespace hipshot
