// Drives the core as compiled code and the HIP entry points do.
#pragma once

#include "RecordingBackend.h"
#include "TestKernels.h"
#include "memory/Memory.h"
#include "process/Runtime.h"
#include "process/ThreadState.h"
#include "streams/MemoryPool.h"
#include "streams/StreamSet.h"

#include <algorithm>
#include <random>
#include <thread>

#include <gtest/gtest.h>

#define EXPECT_OK(Call) EXPECT_EQ(Status(Call).code(), Error::None)

namespace hipshot::test {

using namespace std::chrono_literals;

/// A word of device memory, and what it should hold.
struct Cell {
  Word *Address = nullptr;
  Word Want = 0;
};

/// Bytes that differ with Seed, and repeat at no short distance.
inline std::string noise(size_t Bytes, unsigned Seed) {
  std::minstd_rand Random(Seed + 1);
  std::string Result(Bytes, 0);
  std::ranges::generate(Result, [&] { return char(Random() >> 8); });
  return Result;
}

class RuntimeTest : public testing::Test {
protected:
  RuntimeTest() { useDevice(GatheringDevice); }
  ~RuntimeTest() override {
    Recorded.FailingKey = 0;
    Recorded.OtherClients = Recorded.HasFault = false;
    Recorded.Room = DeviceBytes;
    Recorded.ForeignMemory = nullptr;
    for (Device *Each : Runtime::get().devices())
      EXPECT_OK(Each->reset());
    EXPECT_EQ(Recorded.LiveGraphs, 0);
  }

  void useDevice(int Number) {
    EXPECT_OK(setCurrentDevice(Number));
    EXPECT_OK(currentDevice(On));
  }
  Stream &makeStream(StreamKind Kind = StreamKind::NonBlocking) {
    Stream *Made = nullptr;
    EXPECT_OK(Kind == StreamKind::Null
                  ? streamsOf(*On).nullStream(Made)
                  : streamsOf(*On).createStream(Kind, 0, Made));
    return *Made;
  }
  Event &makeEvent() {
    Event *Made = nullptr;
    EXPECT_OK(streamsOf(*On).createEvent({}, Made));
    return *Made;
  }
  /// As hipMalloc and hipFree.
  char *take(size_t Bytes, MemoryKind Kind = MemoryKind::Device,
             unsigned Flags = 0) {
    void *Address = nullptr;
    EXPECT_OK(allocateOrReclaim(*On, Kind, Bytes, Flags, Address));
    return static_cast<char *>(Address);
  }
  static void give(const void *Address) {
    EXPECT_OK(releaseForReuse(*findAllocation(Address)));
  }
  Cell makeCell(Word Value = 1, MemoryKind Kind = MemoryKind::Device) {
    return {new (take(sizeof(Word), Kind)) Word(Value), Value};
  }

  static Error launch(KernelDescriptor &Callee, void *Queue,
                      StirArguments Arguments, LaunchShape Shape = {}) {
    pushConfiguration({Shape, Queue});
    hipshotLaunch(&Callee, &Arguments);
    return takeLastError();
  }
  /// Launches, and does the same to To.Want.
  void step(Stream &Queue, KernelKind Kind, const Cell &From, Cell &To,
            Word Key, uint32_t Blocks = 1, size_t SharedBytes = 0) {
    EXPECT_OK(launch(Code.Descriptors[Kind], Queue.handle(),
                     {From.Address, To.Address, Key},
                     {{Blocks}, {}, SharedBytes}));
    stir(From.Want, From.Want, To.Want,
         Key + Blocks + StackSizes[Queue.device().index()]);
  }
  void setStackSize(size_t Bytes) {
    EXPECT_OK(On->setLimit(Limit::StackSize, Bytes));
    StackSizes[On->index()] = Bytes;
  }
  void burst(Stream &Queue, Cell &State, int Length, Word FirstKey = 0) {
    for (int Index = 0; Index != Length; ++Index)
      step(Queue, Plain, State, State, FirstKey + Index);
  }
  /// Returns with one launch held, once the watchdog has woken to allow that.
  void holdOne(Stream &Queue, Cell &State) {
    EXPECT_TRUE(eventually([&] {
      EXPECT_OK(Queue.synchronize());
      return count(Recorded.Kernels, [&] { burst(Queue, State, 2); }) == 1;
    })) << "no launch was ever held";
  }
  /// Polls for what another thread brings about, and gives up rather than hang.
  template <class Condition> static bool eventually(Condition Holds) {
    const auto Deadline = std::chrono::steady_clock::now() + 20s;
    while (!Holds()) {
      if (std::chrono::steady_clock::now() > Deadline)
        return false;
      std::this_thread::sleep_for(10us);
    }
    return true;
  }
  /// Repeats Burst until all of its graphs exist.
  template <class Action> void train(Stream &Queue, Action Burst) {
    Cell Scratch = makeCell();
    holdOne(Queue, Scratch);
    for (int Round = 0; Round != 60; ++Round) {
      EXPECT_OK(Queue.synchronize());
      Burst();
    }
    EXPECT_OK(Queue.synchronize());
  }
  /// How much Counter grows during Act.
  template <class Action>
  static long count(const std::atomic<long> &Counter, Action Act) {
    long Before = Counter;
    Act();
    return Counter - Before;
  }

  TestImage Code;
  Device *On = nullptr;
  std::array<size_t, DeviceCount> StackSizes{};
};

} // namespace hipshot::test
