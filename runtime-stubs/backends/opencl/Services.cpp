#include "backends/opencl/Services.h"

#include "backends/opencl/Printf.h"
#include "check/Regions.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <thread>
#include <vector>

namespace hipshot::opencl {

/// What the offsets in DeviceHeap::FreeLists can span.
static constexpr size_t MostBufferBytes = size_t{32} << 30;

template <class T> static T load(T &Word) {
  return std::atomic_ref(Word).load(std::memory_order_acquire);
}

template <class Header>
Header *Services::create(const Header &Initial, size_t Extra) {
  void *Bytes =
      Storage.allocateOwn(Access.kernelKind(), sizeof Initial + Extra);
  if (Bytes && !Access.copy(Bytes, &Initial, sizeof Initial).ok())
    Storage.release(std::exchange(Bytes, nullptr));
  return static_cast<Header *>(Bytes);
}

ReportBuffer *Services::reports() {
  std::lock_guard Lock(Mutex);
  size_t Words =
      std::bit_ceil(std::max<size_t>(bytesFor(Limit::PrintfFifoSize) / 8, 512));
  if (!Reports)
    Reports = create(ReportBuffer{Words, 0, 0, 0, Fault::None}, Words * 8);
  return Reports;
}

DeviceHeap *Services::heap() {
  std::lock_guard Lock(Mutex);
  size_t HeapBytes = bytesFor(Limit::MallocHeapSize);
  if (!Heap)
    Heap = create(DeviceHeap{HeapBytes, 0, {}}, HeapBytes);
  if (Heap && checker::isOn())
    checker::addHeap(Heap, sizeof *Heap + HeapBytes);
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

static void printMessages(ReportBuffer &Buffer, uint64_t *Ring) {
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

Fault Services::readInPlace(ReportBuffer &Buffer) {
  // Read first, so that its message is printed before it is reported.
  Fault Reported = load(Buffer.Failure);
  if (load(Buffer.Head) != load(Buffer.Tail) || load(Buffer.Dropped) != 0) {
    std::lock_guard Lock(Mutex);
    printMessages(Buffer, reinterpret_cast<uint64_t *>(&Buffer + 1));
  }
  return Reported;
}

void Services::printPending() {
  ReportBuffer *Buffer = Reports;
  if (!Buffer)
    return;
  // One message that is still being written holds up those after it.
  constexpr int MostTries = 200;
  const uint64_t End = load(Buffer->Head);
  for (int Try = 0; Try != MostTries; ++Try) {
    readInPlace(*Buffer);
    if (load(Buffer->Tail) >= End)
      return;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

static bool hasEnded(const EventRef &Launch) {
  return executionStatus(Launch) <= CL_COMPLETE;
}

Status Services::readCopy(ReportBuffer *Buffer, Fault &Reported) {
  std::lock_guard Lock(Mutex);
  HasNews |= std::erase_if(Reporters, hasEnded) != 0;
  if (!std::exchange(HasNews, false))
    return {};
  ReportBuffer Seen{};
  HIPSHOT_TRY(Access.copy(&Seen, Buffer, sizeof Seen));
  Reported = Seen.Failure;
  if (!Reporters.empty() || StartingReporters != 0 ||
      (Seen.Head == 0 && Seen.Dropped == 0))
    return {};
  // The ring starts afresh after each reading, so it has not wrapped.
  std::vector<uint64_t> Ring(Seen.Head = std::min(Seen.Head, Seen.Capacity));
  HIPSHOT_TRY(Access.copy(Ring.data(), Buffer + 1, Ring.size() * 8));
  printMessages(Seen, Ring.data());
  Seen.Head = Seen.Tail = 0;
  return Access.copy(Buffer, &Seen, sizeof Seen);
}

bool Services::beginReporter() {
  if (Access.isDirect())
    return false;
  std::lock_guard Lock(Mutex);
  ++StartingReporters;
  return true;
}

void Services::endReporter(EventRef Launch) {
  std::lock_guard Lock(Mutex);
  --StartingReporters;
  Reporters.push_back(std::move(Launch));
  for (; !Reporters.empty() && hasEnded(Reporters.front()); HasNews = true)
    Reporters.pop_front();
}

Status Services::poll() {
  if (ReportBuffer *Buffer = Reports) {
    Fault Reported = Fault::None;
    if (Access.isDirect())
      Reported = readInPlace(*Buffer);
    else
      HIPSHOT_TRY(readCopy(Buffer, Reported));
    if (Reported != Fault::None)
      return fail(describe(Reported));
  }
  return failure();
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
  if (Heap && checker::isOn())
    checker::removeRegion(Heap);
  if (Heap)
    Storage.release(std::exchange(Heap, nullptr));
  Failure = {};
  Failed = false;
}

} // namespace hipshot::opencl
