#include "gather/Watchdog.h"

#include "support/Threads.h"

#include <thread>

#include <sys/prctl.h>

namespace hipshot::gather {

/// Leaves room within 100 microseconds for a late wake-up and the submission.
static constexpr Time Patience = 30us;
static constexpr Time Retry = 10us;
static constexpr Time Linger = 2ms;

void Holding::flush() {
  std::lock_guard Lock(Mutex);
  if (Gathering)
    Gathering->flush();
}

void Watchdog::start() {
  // Without the thread, nothing is ever held.
  std::call_once(Started, startThread, "hipshot-flush", [this] { run(); });
}

void Watchdog::watch(Holding &Queue) {
  {
    std::lock_guard Lock(Mutex);
    if (Queue.Watched != Holding::Watch::No)
      return;
    Queue.Watched = Holding::Watch::Requested;
    Watched.push_back(&Queue);
  }
  Wake.notify_one();
}

void Watchdog::forget(Holding &Queue) {
  std::lock_guard Lock(Mutex);
  std::erase(Watched, &Queue);
}

void Watchdog::flush(Device &) {
  std::lock_guard Lock(Mutex);
  for (Holding *Queue : Watched)
    if (Queue->HeldSince.load() != Time())
      Queue->flush();
}

Time Watchdog::inspect(Holding &Queue, Time Now) {
  if (Queue.Watched == Holding::Watch::Requested)
    Queue.Watched = Holding::Watch::Yes;
  Time Since = Queue.HeldSince;
  if (Since != Time() && Now < Since + Patience)
    return Since + Patience;
  if (Since == Time() && Now < Queue.LastBurst.load() + Linger)
    return Now + Patience;

  std::unique_lock Lock(Queue.Mutex, std::try_to_lock);
  if (!Lock || Queue.HeldSince.load() != Since)
    return Now + (Since == Time() ? Patience : Retry);
  if (Since == Time()) {
    Queue.Watched = Holding::Watch::No;
    return {};
  }
  // Building a graph here would make other streams' launches late.
  Queue.Gathering->flush(/*MayLearn=*/false);
  return Now + Patience;
}

void Watchdog::run() {
  // By default the kernel may end a sleep 50 microseconds late.
  prctl(PR_SET_TIMERSLACK, 1);
  for (;;) {
    std::unique_lock Lock(Mutex);
    Wake.wait(Lock, [&] { return !Watched.empty(); });
    Time Now = now(), Next = Now + Patience;
    std::erase_if(Watched, [&](Holding *Queue) {
      Time Again = inspect(*Queue, Now);
      Next = Again == Time() ? Next : std::min(Next, Again);
      return Again == Time();
    });
    Lock.unlock();
    std::this_thread::sleep_for(Next - now());
  }
}

} // namespace hipshot::gather
