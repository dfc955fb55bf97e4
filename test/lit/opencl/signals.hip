// A program's handlers work, whether it installs them before the runtime starts
// or after.
// RUN: %compile -O3 %s -o %t
// RUN: rm -rf %t.cache; env POCL_CACHE_DIR=%t.cache %on_pocl %t before 2>&1 | FileCheck %s
// RUN: %on_pocl %t after 2>&1 | FileCheck %s
// RUN: %on_pocl %t between 2>&1 | FileCheck %s
#include "check.h"

#include <csetjmp>
#include <csignal>

#include <sys/mman.h>
#include <unistd.h>

// CHECK-NOT: hipshot:
// CHECK: PASS
// CHECK-NEXT: hipshot: the kernel crash(int*) wrote to the invalid address 0x10;
// CHECK-NEXT: the program's handler

constexpr int Sent[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGABRT, SIGFPE, SIGBUS,
                        SIGUSR1, SIGUSR2, SIGPIPE, SIGTERM, SIGXCPU};
static volatile sig_atomic_t lastSent, mended;
static sigjmp_buf recovery;
static int *page;

static void noteSignal(int number, siginfo_t *info, void *) {
  if (info->si_code > 0)
    siglongjmp(recovery, number);
  lastSent = number;
}

static void handleFault(int number, siginfo_t *info, void *) {
  if (info->si_addr == page) {
    mended = mprotect(page, 1, PROT_READ | PROT_WRITE) == 0;
    return;
  }
  if (gettid() == getpid())
    siglongjmp(recovery, number);
  constexpr char Text[] = "the program's handler\n";
  _exit(write(STDERR_FILENO, Text, sizeof Text - 1) < 0);
}

static void install() {
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = noteSignal;
  for (int number : Sent)
    sigaction(number, &action, nullptr);
  action.sa_sigaction = handleFault;
  sigaction(SIGSEGV, &action, nullptr);
}

__global__ void start() {}
__global__ void divide(int *out, int by) { *out = (*out / by & 1) + 2; }
__global__ void store(int *out) { *out = 9; }
__global__ void crash(int *out) { *out = 1; }

int main(int, char **arguments) {
  const std::string when = arguments[1];
  if (when == "before")
    install();
  DeviceArray<int> quotient(1);
  if (when == "between")
    install();
  start<<<1, 1>>>();
  if (when == "after")
    install();

  // No fault on a GPU, and so none for the program's handler.
  divide<<<1, 1>>>(quotient.get(), 0);
  HIP_OK(hipDeviceSynchronize());

  for (int round = 0; round < 2; ++round) {
    for (int number : Sent) {
      std::raise(number);
      EXPECT(lastSent == number);
    }
    volatile int zero = 0, recovered = 0;
    if (sigsetjmp(recovery, 1) == SIGSEGV)
      recovered = 1;
    else
      *reinterpret_cast<volatile int *>(16) = 1;
    if (sigsetjmp(recovery, 1) == SIGFPE)
      recovered = recovered + 1;
    else
      zero = (zero + 5) / zero;
    EXPECT(recovered == 2);
  }

  page = static_cast<int *>(
      mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  store<<<1, 1>>>(page);
  HIP_OK(hipDeviceSynchronize());
  EXPECT(mended && *page == 9);
  if (finish() != 0)
    return 1;

  crash<<<1, 1>>>(reinterpret_cast<int *>(16));
  HIP_OK(hipDeviceSynchronize());
  return 1;
}
