#include "memory/CopyCrew.h"

#include "support/Threads.h"

#include <cstring>
#include <thread>

namespace hipshot {

CopyCrew &CopyCrew::get() {
  static CopyCrew &Instance = *new CopyCrew;
  return Instance;
}

/// Each starts the next, which spares the leader that time.
void CopyCrew::startHelpers(unsigned Count) {
  if (Count != 0)
    startThread("hipshot-copy", [this, Count] {
      ++Awake;
      startHelpers(Count - 1);
      serve();
    });
}

void CopyCrew::grow(unsigned Threads) {
  if (Threads <= Helpers + 1)
    return;
  startHelpers(Threads - 1 - Helpers);
  Helpers = Threads - 1;
}

void CopyCrew::rouse(size_t Threads) {
  if (Sleepers == 0 || Awake + 1 >= Threads)
    return;
  {
    std::lock_guard Lock(Mutex);
    for (; Sleepers != 0 && Awake + 1 < Threads; --Sleepers, ++Awake)
      ++Called;
  }
  // Waking a thread takes as long as a small piece, so they wake each other.
  Wake.notify_one();
}

void CopyCrew::sleep() {
  std::unique_lock Lock(Mutex);
  --Awake;
  ++Sleepers;
  Wake.wait(Lock, [&] { return Called != 0; });
  const unsigned Others = std::min(--Called, 3U);
  Lock.unlock();
  for (unsigned Count = 0; Count != Others; ++Count)
    Wake.notify_one();
}

void CopyCrew::post(void *To, const void *From, size_t Bytes) {
  const uint64_t Number = Posted.load(std::memory_order_relaxed);
  Piece &Next = Pieces[Number % Capacity];
  Next.To = To;
  Next.From = From;
  Next.Bytes = Bytes;
  Next.IsDone.store(false, std::memory_order_relaxed);
  Posted.store(Number + 1, std::memory_order_release);
}

bool CopyCrew::help() {
  uint64_t Number = Taken.load();
  do {
    if (Number >= Posted.load(std::memory_order_acquire))
      return false;
  } while (!Taken.compare_exchange_weak(Number, Number + 1));
  Piece &Own = Pieces[Number % Capacity];
  std::memcpy(Own.To, Own.From, Own.Bytes);
  Own.IsDone.store(true, std::memory_order_release);
  return true;
}

size_t CopyCrew::unfinished() {
  const uint64_t End = Posted.load(std::memory_order_relaxed);
  while (Finished != End &&
         Pieces[Finished % Capacity].IsDone.load(std::memory_order_acquire))
    ++Finished;
  return End - Finished;
}

void CopyCrew::finish() {
  while (unfinished() != 0)
    if (!help())
      std::this_thread::yield();
}

void CopyCrew::serve() {
  using Clock = std::chrono::steady_clock;
  // Long enough to bridge the gap between two copies.
  constexpr std::chrono::microseconds Linger(200);
  for (;; sleep())
    for (Clock::time_point Last = Clock::now(); Clock::now() < Last + Linger;)
      if (help())
        Last = Clock::now();
      else
        std::this_thread::yield();
}

} // namespace hipshot
