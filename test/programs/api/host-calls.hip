// Copies long enough to be staged, memory that is reused, and fills and copies
// between launches. No check depends on a kernel's result, so that this also
// runs on a test double of the driver.
// FLAGS: -std=c++20
// LEVELS: 0
// ENV: HIPSHOT_COPY_THREADS=4
#include "expect-error.h"

#include <cstring>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

constexpr size_t MiB = 1 << 20;

__global__ void idle() {}

static void copyBothWays(hipStream_t Stream, size_t Bytes, unsigned Seed) {
  const Values In = sampleValues(Bytes / 4 + 2, Seed);
  const char *From = reinterpret_cast<const char *>(In.data()) + Seed % 4;
  std::string Out(Bytes + 2, '!');
  char *Block;
  HIP_OK(hipMalloc(&Block, Bytes + 3));
  HIP_OK(hipMemsetAsync(Block, 7, Bytes + 3, Stream));
  if (Seed % 2)
    HIP_OK(hipStreamSynchronize(Stream));
  HIP_OK(hipMemcpyAsync(Block + 3, From, Bytes, hipMemcpyDefault, Stream));
  HIP_OK(hipMemcpyWithStream(&Out[0], Block + 2, Bytes + 1, hipMemcpyDefault,
                             Stream));
  EXPECT(Out.front() == 7 && Out.back() == '!');
  EXPECT(std::memcmp(&Out[1], From, Bytes) == 0);
  EXPECT_ERROR(hipErrorInvalidValue,
               hipMemcpy(Block + 4, From, Bytes, hipMemcpyHostToDevice));
  HIP_OK(hipFree(Block));
}

static void longCopies() {
  copyBothWays(nullptr, 17 * MiB + 5, 1);
  std::thread Threads[3];
  for (unsigned Seed = 0; std::thread &Each : Threads)
    Each = std::thread(copyBothWays, hipStreamPerThread, 5 * MiB, Seed++);
  for (std::thread &Each : Threads)
    Each.join();
}

/// Enough of them for staging to begin, with a launch still queued at each.
static void shortDownloads() {
  constexpr size_t Words = 20000;
  const Values Want = sampleValues(6 * Words, 9);
  DeviceArray<unsigned> Source(Want);
  for (size_t Turn = 0; Turn != 60; ++Turn) {
    Values Got(Words * (1 + Turn / 12) + Turn);
    idle<<<1, 1>>>();
    HIP_OK(hipMemcpyDtoH(Got.data(), Source.get() + Turn, Got.size() * 4));
    EXPECT(std::memcmp(Got.data(), &Want[Turn], Got.size() * 4) == 0);
  }
}

static void freedMemory() {
  char *Live, *Device, *Pinned;
  HIP_OK(hipMalloc(&Live, 64));
  for (int Round = 0; Round != 2; ++Round) {
    HIP_OK(hipMalloc(&Device, MiB - Round));
    HIP_OK(hipHostMalloc(&Pinned, MiB - Round));
    for (char *Block : {Device, Pinned}) {
      size_t Size = 0;
      HIP_OK(hipMemPtrGetInfo(Block, &Size));
      EXPECT(Size == MiB - Round);
      HIP_OK(hipFree(Block));
      EXPECT_ERROR(hipErrorInvalidValue, hipFree(Block));
      EXPECT_ERROR(hipErrorInvalidValue, hipMemPtrGetInfo(Block, &Size));
      EXPECT_ERROR(hipErrorInvalidValue, hipMemset(Block, 0, 64));
      EXPECT_ERROR(hipErrorInvalidValue,
                   hipMemcpy(Live, Block, 64, hipMemcpyDeviceToDevice));
    }
  }
  HIP_OK(hipFree(Live));
}

/// Each step reads what the one before it wrote, in units of every size.
static void betweenLaunches() {
  constexpr size_t Half = 1 << 14;
  std::vector<unsigned char> Want(2 * Half);
  DeviceArray<unsigned char> Tape(Want);
  const Values Choices = sampleValues(48, 5);
  for (unsigned Round = 0; Round != 12; ++Round) {
    for (size_t Step = 0; Step != Choices.size(); ++Step) {
      const unsigned Choice = Choices[Step], Value = Choice * (1 + Round / 8);
      const size_t Unit = 1 << Step % 5, Bytes = (1 + Choice % 500) * Unit;
      const size_t At = Step % 2 * Half + Choice / 512 % 500 * Unit;
      const size_t Element = std::min<size_t>(Unit, 1 << Step % 3);
      idle<<<1, 1>>>();
      if (Element == 1)
        HIP_OK(hipMemset(Tape.get() + At, Value, Bytes));
      else if (Element == 2)
        HIP_OK(hipMemsetD16Async(Tape.get() + At, Value, Bytes / 2));
      else
        HIP_OK(hipMemsetD32Async(Tape.get() + At, Value, Bytes / 4));
      for (size_t Byte = 0; Byte != Bytes; ++Byte)
        Want[At + Byte] = Value >> Byte % Element * 8;
      const size_t To = (At + Half) % (2 * Half) + Unit;
      HIP_OK(hipMemcpyDtoD(Tape.get() + To, Tape.get() + At - At % 16, Bytes));
      std::memcpy(&Want[To], &Want[At - At % 16], Bytes);
    }
    expectEqual("round " + std::to_string(Round), Tape.read(), Want);
  }
}

static void forkAndExit() {
  std::fflush(stdout);
  const pid_t Child = fork();
  if (Child == 0)
    _exit(hipDeviceSynchronize() != hipErrorNotInitialized);
  int Outcome = 1;
  waitpid(Child, &Outcome, 0);
  EXPECT(Outcome == 0);
}

int main() {
  freedMemory();
  shortDownloads();
  longCopies();
  betweenLaunches();
  forkAndExit();
  copyBothWays(nullptr, 5 * MiB, 3);
  HIP_OK(hipDeviceReset());
  betweenLaunches();
  copyBothWays(nullptr, 5 * MiB, 5);
  return finish();
}
