#include "backends/opencl/pocl/ExitGuard.h"

#include "backends/opencl/pocl/Release.h"
#include "support/Lifetime.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <unistd.h>
#include <vector>

namespace hipshot::opencl::pocl {
namespace {

struct UnstartedLaunches {
  std::mutex Mutex;
  std::vector<std::function<bool()>> Launches;

  void add(std::function<bool()> Launch) {
    std::lock_guard Lock(Mutex);
    Launches.push_back(std::move(Launch));
    std::erase_if(Launches,
                  [](const auto &HasStarted) { return HasStarted(); });
  }
  /// An exit may have interrupted add() or malloc, so this waits for neither.
  bool haveAllStarted() {
    std::unique_lock Lock(Mutex, std::try_to_lock);
    return Lock && std::ranges::all_of(Launches, [](const auto &HasStarted) {
             return HasStarted();
           });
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
    const bool AfterSignal = isCutOffAtExit();
    auto Deadline = std::chrono::steady_clock::now() + (AfterSignal ? 2s : 60s);
    while (gettid() == LaunchingProcess &&
           !unstartedLaunches().haveAllStarted()) {
      if (std::chrono::steady_clock::now() > Deadline) {
        if (!AfterSignal)
          warn("a kernel has not started 60 s into the program's exit, "
               "which may crash the driver's compiler; call "
               "hipDeviceSynchronize before exiting");
        return;
      }
      std::this_thread::sleep_for(1ms);
    }
  }
};

[[gnu::constructor]] void guardThisThread() { thread_local ExitGuard Guard; }

} // namespace

void startBeforeExit(std::function<bool()> HasStarted) {
  LaunchingProcess = getpid();
  unstartedLaunches().add(std::move(HasStarted));
}

} // namespace hipshot::opencl::pocl
