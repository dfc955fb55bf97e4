#include "streams/Staging.h"

#include "memory/Memory.h"
#include "streams/StagedCopy.h"
#include "support/Threads.h"

#include <algorithm>

namespace hipshot {

/// Pinning a ring takes as long as staging saves on this many times its size.
static constexpr size_t Payback = 4;

namespace {

/// Used while leading the crew, or during a reset.
class Stager final : public DeviceResource {
public:
  explicit Stager(Device &On) : On(On), Sizes(On.traits().Staging) {}

  /// Gets the threads and the ring that suit a copy of this size.
  void prepare(size_t Bytes);
  /// Leaves it to the driver while there is no ring for it.
  Status copy(Stream &Queue, const Copy &Work, bool IsUpload);

  void release(Device &) override {
    Short.clear();
    Long.clear();
    IsOff = false;
    MissedBytes = 0;
  }

private:
  bool isOn() const { return !IsOff && MostThreads >= 2; }
  size_t threadsFor(size_t Bytes) const {
    return std::min<size_t>(MostThreads, Bytes / Sizes.ThreadBytes);
  }
  StagingRing &ringFor(size_t Bytes) {
    return Bytes <= Sizes.ShortRingBytes && Long.size() == 0 ? Short : Long;
  }
  void prepareIfRepaid(size_t Bytes);

  Device &On;
  const StagingSizes &Sizes;
  const unsigned MostThreads = On.settings().CopyThreads.value_or(
      std::min(Sizes.MostThreads, usableCpus()));
  StagingRing Short{On, Sizes.ShortRingBytes, Sizes.ShortRingBytes};
  StagingRing Long{On, Sizes.SegmentBytes, Sizes.MostRingBytes};
  /// After a failure, until a reset.
  bool IsOff = false;
  /// Of the copies that their ring has been too small for.
  size_t MissedBytes = 0;
};

} // namespace

void Stager::prepare(size_t Bytes) {
  if (!isOn())
    return;
  CopyCrew::get().grow(threadsFor(Bytes));
  StagingRing &Ring = ringFor(Bytes);
  if (const size_t Wanted = Ring.sizeFor(Bytes); Wanted > Ring.size())
    IsOff = !Ring.grow(Wanted).ok();
}

void Stager::prepareIfRepaid(size_t Bytes) {
  const StagingRing &Ring = ringFor(Bytes);
  const size_t Wanted = Ring.sizeFor(Bytes);
  // Pinning memory may wait for other streams.
  if (Wanted <= Ring.size() || (MissedBytes >= Payback * Wanted && On.isIdle()))
    prepare(Bytes);
}

Status Stager::copy(Stream &Queue, const Copy &Work, bool IsUpload) {
  if (!isOn())
    return Queue.copy(Work);
  const size_t Bytes = Work.Width;
  const StagingRing &Ring = ringFor(Bytes);
  if (Ring.size() < Ring.sizeFor(Bytes))
    MissedBytes += Bytes;
  prepareIfRepaid(Bytes);
  if (Ring.size() == 0) {
    HIPSHOT_TRY(Queue.copy(Work));
    // A download that follows a kernel finds the device idle only now.
    prepareIfRepaid(Bytes);
    return {};
  }
  Status Result =
      StagedCopy(Queue, Ring, Work, IsUpload, threadsFor(Bytes)).run();
  IsOff |= !Result.ok();
  return Result;
}

static bool isLargeEnough(const Device &On, size_t Bytes) {
  const StagingSizes &Sizes = On.traits().Staging;
  return Sizes.MostThreads != 0 &&
         Bytes >= std::min(Sizes.LeastUpload, Sizes.LeastDownload);
}

void expectCopies(Device &On, size_t Bytes) {
  if (!isLargeEnough(On, Bytes) ||
      Bytes < Payback * On.traits().Staging.SegmentBytes)
    return;
  if (std::unique_lock Lead{CopyCrew::get().Lead, std::try_to_lock})
    On.resource<Stager>().prepare(Bytes);
}

static bool isLinearMemoryOf(const Device &On, const void *Address) {
  std::optional<Allocation> Block = findAllocation(Address);
  return Block && Block->Owner == &On && !Block->HostBase &&
         Block->Kind != MemoryKind::Array;
}

static bool isOrdinary(Device &On, const void *Address) {
  return !findAllocation(Address) && !On.backend().knowsAddress(Address);
}

/// The null stream and the blocking streams also wait for each other's work.
static bool couldStartAtOnce(Stream &On) {
  return On.kind() == StreamKind::NonBlocking ? On.isIdle()
                                              : On.device().isIdle();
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
  const StagingSizes &Sizes = Owner.traits().Staging;
  if (Work.Width < (IsUpload ? Sizes.LeastUpload : Sizes.LeastDownload))
    return On.copy(Work);
  // The driver may find room for a short upload, and not wait for the stream.
  if (IsUpload && !WillWait && Work.Width < Sizes.MostRingBytes &&
      !couldStartAtOnce(On))
    return On.copy(Work);

  if (std::unique_lock Lead{CopyCrew::get().Lead, std::try_to_lock})
    return Owner.resource<Stager>().copy(On, Work, IsUpload);
  return On.copy(Work);
}

} // namespace hipshot
