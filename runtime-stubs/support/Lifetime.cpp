#include "support/Lifetime.h"

#include "support/SignalExit.h"

#include <atomic>
#include <utility>

#include <pthread.h>

namespace hipshot {

static std::atomic<bool> Exiting = false, IsForkedChild = false;
/// Spares other calls a look at the thread's own state.
static std::atomic<bool> AnyCutOff = false;
static constinit thread_local bool InHostFunction = false, ThreadCutOff = false;

bool isExiting() { return Exiting.load(std::memory_order_relaxed); }

void noteExiting() { Exiting = true; }

void noteDevicesStarted() {
  pthread_atfork(nullptr, nullptr, [] { AnyCutOff = IsForkedChild = true; });
}

bool isCutOffAtExit() {
  if (IsForkedChild || ThreadCutOff)
    return true;
  if (isInSignalHandler())
    guardExitAgainstLockedHeap();
  else if (!InHostFunction)
    return false;
  return AnyCutOff = ThreadCutOff = true;
}

Status checkNotCutOff() {
  if (!AnyCutOff.load(std::memory_order_relaxed)) [[likely]]
    return {};
  if (IsForkedChild)
    return {Error::NotInitialized,
            "a forked child cannot use the devices that its parent started; "
            "fork before the first HIP call, or exec in the child"};
  return ThreadCutOff ? Error::Deinitialized : Error::None;
}

/// Exit destroys the thread's own objects before it runs any global destructor,
/// and those may call the runtime. The main thread is the one that gets
/// signals.
[[gnu::constructor]] static void watchThreadExit() {
  thread_local struct Watcher {
    ~Watcher() { isCutOffAtExit(); }
  } Own;
}

void runHostFunction(void (*Function)(void *), void *Data) {
  watchThreadExit();
  bool Outer = std::exchange(InHostFunction, true);
  Function(Data);
  InHostFunction = Outer;
}

} // namespace hipshot
