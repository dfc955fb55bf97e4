#include "check/Process.h"

#include "check/Reports.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <sys/mman.h>

namespace hipshot::checker {

static constinit std::mutex StartMutex;
static constinit std::atomic<uint32_t> Requested = 0;
static constinit unsigned MostBlocks = 0;

void runOutOfMemory() {
  std::fputs("hipshot: there is no memory for -fhipshot-check's records; use a "
             "smaller problem, or raise ulimit -v\n",
             stderr);
  std::_Exit(EXIT_FAILURE);
}

void *reserveZeros(size_t Bytes) {
  void *Zeros = mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Zeros == MAP_FAILED)
    runOutOfMemory();
  return Zeros;
}

static void startIfReady() {
  if (!Requested || !MostBlocks || isOn())
    return;
  auto *Process = static_cast<State *>(reserveZeros(sizeof(State)));
  Process->BlockCount = MostBlocks;
  Process->Blocks =
      static_cast<BlockState *>(reserveZeros(sizeof(BlockState) * MostBlocks));
  Started = Process;
  watchForReports();
}

void request(uint32_t Kinds) {
  std::lock_guard Lock(StartMutex);
  Requested |= Kinds;
  startIfReady();
}

uint32_t requestedKinds() { return Requested; }

void allow(unsigned BlocksAtOnce) {
  std::lock_guard Lock(StartMutex);
  // A driver may lend the waiting thread to a kernel too.
  MostBlocks += BlocksAtOnce + 1;
  startIfReady();
}

} // namespace hipshot::checker
