// A program ends, with its own status, wherever it calls exit: in a signal
// handler, in a graph's host node or a callback, and in a forked child.
// LEVELS: 3
// UNSANITIZED: they cannot run their exit handlers from a signal handler
#include "../cases/check.h"

#include <csignal>
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int Wanted = 7;

__global__ void waitForever(volatile unsigned *Flag) {
  Flag[1] = 1;
  while (*Flag == 0)
    ;
}

/// Like many programs, this one has a global destructor that calls HIP.
static void freeAtExit() {
  static struct Buffer {
    void *Memory = nullptr;
    Buffer() { HIP_OK(hipMalloc(&Memory, 4)); }
    ~Buffer() { (void)hipFree(Memory); }
  } Own;
}

/// Runs Body, which must not return, in a child that has not used a device.
static void expectExit(const char *Name, void (*Body)()) {
  std::fflush(stdout);
  if (fork() == 0) {
    alarm(100);
    Body();
    std::_Exit(0);
  }
  int Status = 0;
  wait(&Status);
  expectEqual(Name, Values{unsigned(Status)}, {Wanted << 8});
}

static void exitOnSignal() {
  std::signal(SIGTERM, [](int) { std::exit(Wanted); }); // NOLINT
}

static void signalDuringAnEndlessKernel() {
  exitOnSignal();
  freeAtExit();
  unsigned *Flag = nullptr;
  HIP_OK(hipHostMalloc(&Flag, 2 * sizeof *Flag));
  Flag[0] = Flag[1] = 0;
  waitForever<<<1, 1, 0, hipStreamPerThread>>>(Flag);
  while (__atomic_load_n(Flag + 1, __ATOMIC_ACQUIRE) == 0)
    usleep(1000);
  std::raise(SIGTERM);
}

/// A thread that prints the heap's statistics holds its lock while it writes.
static void signalWhileTheHeapIsLocked() {
  exitOnSignal();
  freeAtExit();
  static const std::vector<char> FreedAtExit(4096);
  auto Interrupt = [](void *, const char *, size_t) -> ssize_t {
    return std::raise(SIGTERM);
  };
  stderr = fopencookie(nullptr, "w", {nullptr, Interrupt, nullptr, nullptr});
  setvbuf(stderr, nullptr, _IONBF, 0);
  malloc_stats();
}

static void exitInAHostNode() {
  freeAtExit();
  hipGraph_t Graph;
  hipGraphNode_t Node;
  hipGraphExec_t Exec;
  const hipHostNodeParams Call{[](void *) { std::exit(Wanted); }, nullptr};
  HIP_OK(hipGraphCreate(&Graph, 0));
  HIP_OK(hipGraphAddHostNode(&Node, Graph, nullptr, 0, &Call));
  HIP_OK(hipGraphInstantiate(&Exec, Graph, nullptr, nullptr, 0));
  HIP_OK(hipGraphLaunch(Exec, nullptr));
  pause();
}

static void exitInACallback() {
  freeAtExit();
  HIP_OK(hipStreamAddCallback(
      nullptr, [](hipStream_t, hipError_t, void *) { std::exit(Wanted); },
      nullptr, 0));
  pause();
}

static void exitInAForkedChild() {
  freeAtExit();
  HIP_OK(
      hipLaunchHostFunc(hipStreamPerThread, [](void *) { pause(); }, nullptr));
  expectExit("the child", [] {
    void *Memory = nullptr;
    std::exit(hipMalloc(&Memory, 4) == hipErrorNotInitialized ? Wanted : 1);
  });
  std::_Exit(failures ? 1 : Wanted);
}

int main() {
  expectExit("a signal", signalDuringAnEndlessKernel);
  expectExit("a signal in malloc", signalWhileTheHeapIsLocked);
  expectExit("a host node", exitInAHostNode);
  expectExit("a callback", exitInACallback);
  expectExit("a fork", exitInAForkedChild);
  return finish();
}
