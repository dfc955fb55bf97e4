// The report allocates and takes locks, which a signal handler usually may not.
// It is made only on a thread that was running a kernel, and so holds none.
#include "backends/opencl/Faults.h"

#include "backends/opencl/Arena.h"
#include "backends/opencl/Workers.h"
#include "backends/opencl/pocl/KernelFrame.h"
#include "backends/opencl/pocl/Signals.h"
#include "support/FaultHandler.h"
#include "support/SourceLines.h"

#include <cstdio>
#include <map>
#include <set>
#include <sstream>

#include <ucontext.h>

namespace hipshot::opencl {
namespace {

struct WatchedKernels {
  std::mutex Mutex;
  std::set<Services *> Devices;
  /// By entry point.
  std::map<std::string, std::string> Titles;
  bool HasReported = false;
};

WatchedKernels &watchedKernels() {
  static auto &Instance = *new WatchedKernels;
  return Instance;
}

std::atomic<bool> KnowsAllWorkers = false;

uintptr_t registerAt(const CaughtFault &Fault, int Name) {
  return static_cast<ucontext_t *>(Fault.Context)->uc_mcontext.gregs[Name];
}

/// An overrun of a local array can change the address to return to.
bool jumpedAstray(const CaughtFault &Fault) {
  return Fault.Signal == SIGSEGV &&
         reinterpret_cast<uintptr_t>(Fault.Info->si_addr) ==
             registerAt(Fault, REG_RIP);
}

std::string describeAccess(const CaughtFault &Fault) {
  if (Fault.Signal == SIGILL)
    return "reached an illegal instruction";
  if (jumpedAstray(Fault))
    return "overwrote its stack, as by overrunning a local array";
  // The processor gives no address then.
  if (Fault.Info->si_code == SI_KERNEL)
    return "used an invalid or misaligned address";
  constexpr uintptr_t WriteBit = 2;
  std::ostringstream Text;
  Text << (registerAt(Fault, REG_ERR) & WriteBit ? "wrote to" : "read from")
       << " the invalid address 0x" << std::hex
       << reinterpret_cast<uintptr_t>(Fault.Info->si_addr);
  return Text.str();
}

bool overflowedStack(const CaughtFault &Fault, const Worker &Thread) {
  constexpr uintptr_t RedZone = 128;
  return registerAt(Fault, REG_RSP) < Thread.StackLimit + RedZone;
}

std::string describeFault(const CaughtFault &Fault, const Worker &Thread) {
  if (overflowedStack(Fault, Thread))
    return "needs more than the " + std::to_string(Thread.StackBytes >> 20) +
           " MiB that a block has for local variables; use smaller arrays or "
           "blocks";
  return describeAccess(Fault) +
         "; compile with -fhipshot-check to find the cause";
}

void printLines(const pocl::KernelFrame &Frame) {
  for (const auto &[Function, Place] :
       findSourceLines(Frame.Library, Frame.Offset))
    if (!Function.starts_with(pocl::WrapperPrefix))
      std::fprintf(stderr, "  in %s at %s\n", Function.c_str(), Place.c_str());
}

void reportOnce(const CaughtFault &Fault, const Worker &Thread) {
  const std::optional<pocl::KernelFrame> Frame =
      jumpedAstray(Fault) ? pocl::KernelFrame() : pocl::findKernelFrame();
  if (!Frame)
    return;
  // Other workers that fault wait here, and so cannot end the process early.
  auto &[Mutex, Devices, Titles, HasReported] = watchedKernels();
  std::lock_guard Lock(Mutex);
  const bool HasName = !Frame->EntryPoint.empty();
  // Another library may run kernels of its own on PoCL.
  if ((HasName && !Titles.contains(Frame->EntryPoint)) ||
      std::exchange(HasReported, true))
    return;

  for (Services *Each : Devices)
    Each->printPending();
  std::fflush(stdout);
  const std::string Culprit =
      HasName ? "the kernel " + Titles[Frame->EntryPoint] : "a kernel";
  std::fprintf(stderr, "hipshot: %s %s\n", Culprit.c_str(),
               describeFault(Fault, Thread).c_str());
  if (HasName && !overflowedStack(Fault, Thread))
    printLines(*Frame);
  std::fflush(stderr);
}

/// The program protected the page, and its handler may well lift that.
bool mayBeMended(const CaughtFault &Fault) {
  return Fault.Signal == SIGSEGV && Fault.Info->si_code == SEGV_ACCERR &&
         Fault.programHandlesIt() && !jumpedAstray(Fault) &&
         !Arena::isFence(Fault.Info->si_addr);
}

void observeFault(const CaughtFault &Fault) {
  const Worker *Thread = thisWorker();
  if (Fault.Signal == SIGFPE) {
    if ((!Thread && KnowsAllWorkers) ||
        !pocl::skipDivision(Fault.Info, Fault.Context))
      Fault.passOn();
  } else if (!Thread || Fault.Info->si_code <= 0) {
    Fault.passOn();
  } else if (mayBeMended(Fault) && !overflowedStack(Fault, *Thread)) {
    Fault.passOn();
    if (Fault.isFatalNow())
      reportOnce(Fault, *Thread);
  } else {
    reportOnce(Fault, *Thread);
    // The report may have mapped memory at the address.
    Fault.programHandlesIt() ? Fault.passOn() : Fault.end();
  }
}

} // namespace

void watchForFaults(cl_context Context, cl_device_id Id, Services &Support,
                    const std::string &EntryPoint, const std::string &Title) {
  if (!isPocl(Id) || !isCpu(Id))
    return;
  WatchedKernels &Watched = watchedKernels();
  std::lock_guard Lock(Watched.Mutex);
  // PoCL's devices share one set of threads.
  if (Watched.Devices.empty())
    KnowsAllWorkers = meetWorkers(Context, Id);
  Watched.Devices.insert(&Support);
  Watched.Titles[EntryPoint] = Title;
  observeFaults(observeFault);
}

} // namespace hipshot::opencl
