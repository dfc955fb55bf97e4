#include "check/StreamOrder.h"

#include "check/Regions.h"

namespace hipshot::checker {

using Update = std::function<void()>;

static void runUpdate(void *Queued) {
  (*std::unique_ptr<Update>(static_cast<Update *>(Queued)))();
}

static HostCall toHostCall(Update Work) {
  return {runUpdate, new Update(std::move(Work))};
}

/// An earlier kernel that is still running must not find the bytes written.
static Status noteInOrder(BackendStream &Queue, const auto &Work) {
  if (!tracksWritesAt(Work.To))
    return {};
  if (Queue.query().code() == Error::NotReady)
    return Queue.call(toHostCall([Work] { noteWritten(Work); }));
  noteWritten(Work);
  return {};
}

Status precede(BackendStream &Queue, const Copy &Work) {
  return noteInOrder(Queue, Work);
}

Status precede(BackendStream &Queue, const Fill &Work) {
  return noteInOrder(Queue, Work);
}

void precede(const HostCall &Work) {
  // On a CPU, a library such as hipBLAS does its work in one.
  if (Work.Function != runUpdate)
    noteUnseenWrites();
}

HostCall lendInOrder(void *Base, size_t Size) {
  return toHostCall([=, Promise = promiseRegion(Base), Where = captureStack()] {
    lendRegion(Base, Size, Promise, Where);
  });
}

HostCall reclaimInOrder(const void *Base) {
  return toHostCall(
      [=, Where = captureStack()] { reclaimRegion(Base, Where); });
}

} // namespace hipshot::checker
