#include "backends/opencl/ExitGuard.h"

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <unistd.h>
#include <vector>

namespace hipshot::opencl {
namespace {

struct UnstartedLaunches {
  std::mutex Mutex;
  std::vector<EventRef> Launches;

  /// Adds Launch if there is one, and returns whether any are left.
  bool update(EventRef Launch = {}) {
    std::lock_guard Lock(Mutex);
    Launches.push_back(std::move(Launch));
    std::erase_if(Launches, [](const EventRef &Each) {
      return executionStatus(Each) <= CL_RUNNING;
    });
    return !Launches.empty();
  }
};

UnstartedLaunches &unstartedLaunches() {
  static auto &Instance = *new UnstartedLaunches;
  return Instance;
}

/// Tells a forked child, which has no driver threads, from its parent.
std::atomic<pid_t> LaunchingProcess = 0;

/// A thread's own objects are destroyed before any static one.
struct ExitGuard {
  ~ExitGuard() {
    using namespace std::chrono_literals;
    // A launch may be queued behind one that only a global destructor ends.
    auto Deadline = std::chrono::steady_clock::now() + 60s;
    while (gettid() == LaunchingProcess && unstartedLaunches().update() &&
           std::chrono::steady_clock::now() < Deadline)
      std::this_thread::sleep_for(1ms);
  }
};

[[gnu::constructor]] void guardThisThread() { thread_local ExitGuard Guard; }

} // namespace

void startBeforeExit(EventRef Launch) {
  LaunchingProcess = getpid();
  unstartedLaunches().update(std::move(Launch));
}

} // namespace hipshot::opencl
