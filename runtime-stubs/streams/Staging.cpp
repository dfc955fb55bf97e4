#include "streams/Staging.h"

#include "memory/Memory.h"
#include "streams/StagedCopy.h"
#include "support/Threads.h"

#include <algorithm>

#include <sys/mman.h>

namespace hipshot {

namespace {

/// Used while leading the crew, or during a reset.
class Stager final : public DeviceResource {
public:
  explicit Stager(Device &On) : On(On) { Ring.Sizes = On.traits().Staging; }

  /// Tries once after each reset.
  void setUp() {
    if (!std::exchange(WasTried, true))
      IsReady = acquire();
  }
  /// Whether a copy of this size can be staged.
  bool admits(size_t Bytes) {
    if (!WasTried && (MissedBytes += Bytes) >= Ring.Sizes.LongCopyBytes)
      setUp();
    return IsReady;
  }
  Status copy(Stream &Queue, const Copy &Work, bool IsUpload) {
    Status Result = StagedCopy(Queue, Ring, Work, IsUpload).run();
    IsReady = Result.ok();
    return Result;
  }

  void release(Device &) override;

private:
  /// The driver pins a huge page much sooner than as many small ones.
  static constexpr size_t HugePage = 2 << 20;

  size_t ringBytes() const { return Ring.Sizes.Pieces * Ring.Sizes.PieceBytes; }
  size_t mappedBytes() const { return ringBytes() + HugePage; }
  bool acquire();

  Device &On;
  StagingRing Ring;
  void *Mapping = MAP_FAILED;
  bool WasTried = false, IsReady = false;
  /// Copied by the driver, for want of a ring.
  size_t MissedBytes = 0;
};

} // namespace

bool Stager::acquire() {
  const unsigned Threads = On.settings().CopyThreads.value_or(
      std::min(Ring.Sizes.MostThreads, usableCpus()));
  if (Threads < 2)
    return false;
  Mapping = mmap(nullptr, mappedBytes(), PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Mapping == MAP_FAILED)
    return false;
  madvise(Mapping, mappedBytes(), MADV_HUGEPAGE);
  // After a fork, a write could otherwise move a page from under the device.
  madvise(Mapping, mappedBytes(), MADV_DONTFORK);
  char *Start = static_cast<char *>(Mapping) +
                -reinterpret_cast<uintptr_t>(Mapping) % HugePage;
  void *OnDevice = nullptr;
  if (!On.backend().registerHost(Start, ringBytes(), OnDevice).ok())
    return false;
  Ring.Memory = Start;
  for (std::unique_ptr<BackendEvent> &Mark : Ring.Marks)
    if (!On.backend().createEvent({.Timing = false}, Mark).ok())
      return false;
  CopyCrew::get().grow(Threads);
  return true;
}

void Stager::release(Device &) {
  Ring.Marks = {};
  if (char *Pinned = std::exchange(Ring.Memory, nullptr))
    (void)On.backend().release(MemoryKind::Registered, Pinned);
  if (Mapping != MAP_FAILED)
    munmap(std::exchange(Mapping, MAP_FAILED), mappedBytes());
  WasTried = IsReady = false;
  MissedBytes = 0;
}

static bool isLargeEnough(const Device &On, size_t Bytes) {
  const StagingSizes &Sizes = On.traits().Staging;
  return Sizes.MostThreads != 0 && Bytes >= Sizes.LeastBytes;
}

void expectCopies(Device &On, size_t Bytes) {
  if (!isLargeEnough(On, Bytes))
    return;
  if (std::unique_lock Lead{CopyCrew::get().Lead, std::try_to_lock})
    On.resource<Stager>().setUp();
}

static bool isLinearMemoryOf(const Device &On, const void *Address) {
  std::optional<Allocation> Block = findAllocation(Address);
  return Block && Block->Owner == &On && !Block->HostBase &&
         Block->Kind != MemoryKind::Array;
}

static bool isOrdinary(Device &On, const void *Address) {
  return !findAllocation(Address) && !On.backend().knowsAddress(Address);
}

Status copyOrStage(Stream &On, const Copy &Work, bool WillWait) {
  Device &Owner = On.device();
  if (!isLargeEnough(Owner, Work.Width) || Work.Height != 1 ||
      Work.Depth != 1 || On.capture())
    return On.copy(Work);
  bool Pageable = false;
  HIPSHOT_TRY(checkBounds(Work, Pageable));
  const bool IsUpload = isLinearMemoryOf(Owner, Work.To);
  if (!Pageable || !isLinearMemoryOf(Owner, IsUpload ? Work.To : Work.From) ||
      !isOrdinary(Owner, IsUpload ? Work.From : Work.To))
    return On.copy(Work);
  // The driver may find room for a short upload, and not wait for the stream.
  if (IsUpload && !WillWait &&
      Work.Width < Owner.traits().Staging.LongCopyBytes && !On.isIdle())
    return On.copy(Work);

  if (std::unique_lock Lead{CopyCrew::get().Lead, std::try_to_lock})
    if (auto &Own = Owner.resource<Stager>(); Own.admits(Work.Width))
      return Own.copy(On, Work, IsUpload);
  return On.copy(Work);
}

} // namespace hipshot
