#include "memory/Freed.h"

#include <atomic>
#include <cerrno>
#include <map>
#include <mutex>

#include <sys/uio.h>
#include <unistd.h>

namespace hipshot {

namespace {

struct FreedRanges {
  static constexpr size_t Capacity = 4096;

  std::mutex Mutex;
  /// The start of each range, by its end. No two overlap.
  std::map<uintptr_t, uintptr_t> Starts;
};

} // namespace

/// Never destroyed, since global destructors free memory.
static FreedRanges &freedRanges() {
  static FreedRanges &Instance = *new FreedRanges;
  return Instance;
}

void noteFreed(const Allocation &Block) {
  auto &[Mutex, Starts] = freedRanges();
  auto Start = reinterpret_cast<uintptr_t>(Block.Base),
       End = Start + Block.Size;
  std::lock_guard Lock(Mutex);
  for (auto Next = Starts.upper_bound(Start);
       Next != Starts.end() && Next->second < End; Next = Starts.erase(Next)) {
    Start = std::min(Start, Next->second);
    End = std::max(End, Next->first);
  }
  if (Starts.size() == FreedRanges::Capacity)
    Starts.erase(Starts.begin());
  Starts[End] = Start;
}

bool wasFreed(const void *Address) {
  auto Byte = reinterpret_cast<uintptr_t>(Address);
  if (place(Byte).Inside.Base)
    return false;
  auto &[Mutex, Starts] = freedRanges();
  std::lock_guard Lock(Mutex);
  auto Next = Starts.upper_bound(Byte);
  return Next != Starts.end() && Next->second <= Byte;
}

static std::atomic<uint64_t> PoolReleases = 0;

uint64_t poolReleases() { return PoolReleases; }

uint64_t notePoolRelease() { return ++PoolReleases; }

bool isReadable(const void *Address) {
  char Byte = 0;
  iovec To{&Byte, 1}, From{const_cast<void *>(Address), 1};
  return process_vm_readv(getpid(), &To, 1, &From, 1, 0) == 1 ||
         errno != EFAULT;
}

} // namespace hipshot
