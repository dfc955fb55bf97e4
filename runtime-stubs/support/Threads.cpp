#include "support/Threads.h"

#include <algorithm>
#include <climits>
#include <csignal>
#include <fstream>
#include <memory>

#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>

namespace hipshot {

namespace {

struct ThreadStart {
  const char *Name;
  std::function<void()> Body;

  static void *run(void *Data) {
    std::unique_ptr<ThreadStart> Own(static_cast<ThreadStart *>(Data));
    prctl(PR_SET_NAME, Own->Name);
    Own->Body();
    return nullptr;
  }
};

} // namespace

bool startThread(const char *Name, std::function<void()> Body) {
  sigset_t Blocked, Before;
  sigfillset(&Blocked);
  // A fault that is blocked ends the process, whatever handler there is.
  sigdelset(&Blocked, SIGSEGV);
  sigdelset(&Blocked, SIGBUS);
  pthread_sigmask(SIG_SETMASK, &Blocked, &Before);
  auto *Start = new ThreadStart{Name, std::move(Body)};
  pthread_t Thread;
  bool Started = pthread_create(&Thread, nullptr, ThreadStart::run, Start) == 0;
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
  if (Started)
    pthread_detach(Thread);
  else
    delete Start;
  return Started;
}

/// No limit is "max" in version 2 of control groups, and -1 in version 1.
static unsigned quotaOf(const std::filesystem::path &Group) {
  long long Quota = 0, Period = 0;
  if (!(std::ifstream(Group / "cpu.max") >> Quota >> Period)) {
    std::ifstream(Group / "cpu.cfs_quota_us") >> Quota;
    std::ifstream(Group / "cpu.cfs_period_us") >> Period;
  }
  if (Quota <= 0 || Period <= 0)
    return UINT_MAX;
  return std::clamp<long long>(Quota / Period, 1, UINT_MAX);
}

unsigned cpuQuota(const std::filesystem::path &Root) {
  unsigned Least = UINT_MAX;
  std::ifstream Groups(Root / "proc/self/cgroup");
  for (std::string Number, Controllers, Path;
       std::getline(Groups, Number, ':') &&
       std::getline(Groups, Controllers, ':') && std::getline(Groups, Path);) {
    if (!Controllers.empty() &&
        (',' + Controllers + ',').find(",cpu,") == std::string::npos)
      continue;
    // Each group above limits it too. A container sees its own as the top one.
    std::filesystem::path Group =
        Root / "sys/fs/cgroup" / (Controllers.empty() ? "" : "cpu");
    for (const auto &Part : std::filesystem::path(Path))
      Least = std::min(Least, quotaOf(Group /= Part.relative_path()));
  }
  return Least;
}

unsigned usableCpus() {
  // Linux allows up to 8,192.
  cpu_set_t Allowed[8192 / CPU_SETSIZE];
  if (sched_getaffinity(0, sizeof Allowed, Allowed) != 0)
    return 1;
  return std::min<unsigned>(CPU_COUNT_S(sizeof Allowed, Allowed), cpuQuota());
}

} // namespace hipshot
