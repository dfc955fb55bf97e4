#include "backends/opencl/Services.h"

#include "backends/opencl/Printf.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <vector>

namespace hipshot::opencl {

/// What the offsets in DeviceHeap::FreeLists can span.
static constexpr size_t MostBufferBytes = size_t{32} << 30;

template <class T> static T load(T &Word) {
  return std::atomic_ref(Word).load(std::memory_order_acquire);
}

ReportBuffer *Services::reports() {
  std::lock_guard Lock(Mutex);
  size_t Words =
      std::bit_ceil(std::max<size_t>(bytesFor(Limit::PrintfFifoSize) / 8, 512));
  if (!Reports)
    if (void *Bytes = Storage.allocate(MemoryKind::Pinned,
                                       sizeof(ReportBuffer) + Words * 8))
      Reports = new (Bytes) ReportBuffer{Words, 0, 0, 0, Fault::None};
  return Reports;
}

DeviceHeap *Services::heap() {
  std::lock_guard Lock(Mutex);
  size_t HeapBytes = bytesFor(Limit::MallocHeapSize);
  if (!Heap)
    if (void *Bytes = Storage.allocate(MemoryKind::Managed,
                                       sizeof(DeviceHeap) + HeapBytes))
      Heap = new (Bytes) DeviceHeap{HeapBytes, 0, {}};
  return Heap;
}

size_t &Services::bytesFor(Limit Which) {
  return Limits[static_cast<size_t>(Which)];
}

size_t Services::limit(Limit Which) {
  std::lock_guard Lock(Mutex);
  return bytesFor(Which);
}

Status Services::setLimit(Limit Which, size_t Value) {
  std::lock_guard Lock(Mutex);
  if (Value > MostBufferBytes || (Which == Limit::MallocHeapSize && Heap) ||
      (Which == Limit::PrintfFifoSize && Reports))
    return Error::InvalidValue;
  bytesFor(Which) = Value;
  return {};
}

void Services::printMessages(ReportBuffer &Buffer) {
  std::lock_guard Lock(Mutex);
  auto *Ring = reinterpret_cast<uint64_t *>(&Buffer + 1);
  uint64_t Head = load(Buffer.Head), Tail = Buffer.Tail;
  auto Word = [&](uint64_t Index) -> uint64_t & {
    return Ring[(Tail + Index) & (Buffer.Capacity - 1)];
  };
  std::vector<uint64_t> Message;
  // A message without its stamp is still being written. Clearing those that
  // are read keeps old words from passing for stamps.
  while (Tail != Head && load(Word(StampWord)) == ~Tail) {
    Message.resize(std::max<uint64_t>(std::min(Word(LengthWord), Head - Tail),
                                      MessageHeaderWords));
    for (size_t I = 0; I != Message.size(); ++I)
      Message[I] = std::exchange(Word(I), 0);
    std::string Text = formatMessage(Message);
    std::fwrite(Text.data(), 1, Text.size(),
                Message[IsErrorWord] ? stderr : stdout);
    Tail += Message.size();
  }
  std::fflush(stdout);
  std::atomic_ref(Buffer.Tail).store(Tail, std::memory_order_release);

  if (uint32_t Dropped = std::atomic_ref(Buffer.Dropped).exchange(0))
    Status(Error::OutOfMemory,
           std::to_string(Dropped) +
               " device printf calls found the buffer full; synchronise more "
               "often, or raise hipLimitPrintfFifoSize")
        .print();
}

static Status describe(Fault Failure) {
  if (Failure == Fault::Assertion)
    return {Error::Assert, "an assertion failed in a kernel; fix its cause, or "
                           "call hipDeviceReset to go on"};
  if (Failure == Fault::StackOverflow)
    return {Error::LaunchFailure,
            "recursion overflowed a thread's stack; call hipDeviceReset, and "
            "raise hipLimitStackSize (up to " +
                std::to_string(MostStackBytes) +
                " bytes) or recurse less deeply"};
  return {Error::LaunchFailure, "a kernel trapped or called abort; fix the "
                                "cause, or call hipDeviceReset to go on"};
}

Status Services::poll() {
  if (ReportBuffer *Buffer = Reports) {
    // Read first, so that its message is printed before it is reported.
    Fault Reported = load(Buffer->Failure);
    if (load(Buffer->Head) != load(Buffer->Tail) || load(Buffer->Dropped) != 0)
      printMessages(*Buffer);
    if (Reported != Fault::None)
      return fail(describe(Reported));
  }
  return Failed ? fail({}) : Status();
}

Status Services::fail(Status Cause) {
  std::lock_guard Lock(Mutex);
  if (Failure.ok())
    Failure = std::move(Cause);
  Failed = !Failure.ok();
  return Failure;
}

void Services::reset() {
  (void)poll();
  std::lock_guard Lock(Mutex);
  if (ReportBuffer *Buffer = Reports.exchange(nullptr))
    Storage.release(Buffer);
  if (Heap)
    Storage.release(std::exchange(Heap, nullptr));
  Failure = {};
  Failed = false;
}

} // namespace hipshot::opencl
