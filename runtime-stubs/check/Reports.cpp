#include "check/Reports.h"

#include "check/Regions.h"
#include "check/Wording.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <set>
#include <thread>
#include <unistd.h>
#include <utility>

namespace hipshot::checker {
namespace {

class Printer {
public:
  static Printer &get() {
    static Printer &Instance = *new Printer;
    return Instance;
  }

  /// The caller holds Mutex.
  void printPending();

  std::mutex Mutex;
  Tables Modules;
  /// The process that started checking. Its children have no kernels.
  const pid_t Owner = getpid();
  size_t Errors = 0;

private:
  std::set<std::string> Printed;
};

/// A kernel knows nothing of a pointer that had left its allocation already.
Report attribute(Report Found) {
  Region *Beside = Found.What == Problem::NoAllocation
                       ? regionBeside(Found.Address)
                       : nullptr;
  if (Beside) {
    Found.What = Beside->IsFreed ? Problem::UseAfterFree : Problem::OutOfBounds;
    Found.Within = Beside;
    Found.Offset = static_cast<int64_t>(Found.Address - Beside->Base);
    Found.Size = Beside->Size;
  }
  return Found;
}

std::vector<Report> takeReports(State &Process) {
  std::vector<Report> Taken;
  for (;;) {
    Report &Next = Process.Reports[Process.Tail % State::MostReports];
    if (std::atomic_ref(Next.Stamp).load() != Process.Tail + 1)
      return Taken;
    Taken.push_back(attribute(std::exchange(Next, {})));
    ++std::atomic_ref(Process.Tail);
  }
}

/// A read that comes before the write that it races with finds nothing written.
bool followsFrom(const Report &Read, const Report &Race) {
  return Read.What == Problem::Unwritten && Race.What == Problem::Race &&
         Read.Home == Race.Home && Read.Cause.site() == Race.Other.site();
}

void Printer::printPending() {
  const std::vector<Report> Taken = takeReports(*Started);
  for (const Report &Each : Taken) {
    if (!Modules.contains(Each.Home) ||
        std::ranges::any_of(
            Taken,
            [&](const Report &Other) { return followsFrom(Each, Other); }) ||
        !Printed.insert(identify(Each, Modules)).second)
      continue;
    Errors += isError(Each.What);
    std::fputs(describe(Each, Modules).c_str(), stderr);
  }
}

void summarize(int ExitStatus, void *) {
  if (!isOn() || Printer::get().Owner != getpid())
    return;
  Printer &Out = Printer::get();
  std::unique_lock Lock(Out.Mutex);
  Out.printPending();
  const size_t Errors = Out.Errors;
  Lock.unlock();
  if (Errors == 0)
    return;
  std::fflush(stdout);
  std::fprintf(stderr, "hipshot: the checks found %zu %s\n", Errors,
               Errors == 1 ? "error" : "errors");
  // The C library goes on with the remaining handlers, and takes this status.
  if (ExitStatus % 256 == 0)
    std::exit(EXIT_FAILURE);
}

/// Early, so that it runs after the program's destructors and the last wait.
[[gnu::constructor(101)]] void summarizeAtExit() {
  on_exit(summarize, nullptr);
}

} // namespace

void addReporter(const ModuleHeader &Module, const SiteTable &Table) {
  std::lock_guard Lock(Printer::get().Mutex);
  Printer::get().Modules[&Module] = &Table;
}

void removeReporter(const ModuleHeader &Module) {
  std::lock_guard Lock(Printer::get().Mutex);
  Printer::get().printPending();
  Printer::get().Modules.erase(&Module);
}

void watchForReports() {
  std::thread([&Out = Printer::get()] {
    sigset_t All;
    sigfillset(&All);
    pthread_sigmask(SIG_BLOCK, &All, nullptr);
    // Only what has waited for a whole turn, so that related reports stay
    // together.
    for (uint64_t Seen = 0;;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
      std::lock_guard Lock(Out.Mutex);
      State &Process = *Started;
      if (Process.Tail < std::exchange(Seen, std::atomic_ref(Process.Head)))
        Out.printPending();
    }
  }).detach();
}

Status takeFailure() {
  State &Process = *Started;
  const uint32_t Errors = std::atomic_ref(Process.Errors).exchange(0);
  std::lock_guard Lock(Printer::get().Mutex);
  Printer::get().printPending();
  constexpr uint32_t OfAddresses = (1U << uint32_t(Problem::Unwritten)) - 1;
  if (Errors & OfAddresses)
    return Error::IllegalAddress;
  return Errors ? Error::LaunchFailure : Error::None;
}

} // namespace hipshot::checker
