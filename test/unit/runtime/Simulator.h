// A device that takes every liberty which a real one may. Work runs only when
// waited for, a graph's nodes run in the least expected order, and a chained
// kernel's non-coherent loads see memory as it was before its predecessor. So a
// missing ordering shows as a wrong result. A chained kernel fails the test if
// its predecessor wrote memory that others see. Thread-safe.
#pragma once

#include "TestKernels.h"
#include "contract/Backend.h"
#include "contract/Transfer.h"

#include <deque>
#include <mutex>
#include <optional>

#include <gtest/gtest.h>

namespace hipshot::test {

struct SimulatedFunction : BackendFunction {
  SimulatedFunction(const KernelFacts &Facts, bool IsVariant)
      : Facts(Facts), IsVariant(IsVariant) {}

  Status describe(FunctionInfo &Info) override {
    Info = {.MaxBlockThreads = 256, .MaxDynamicSharedBytes = 1024};
    return {};
  }
  Status allowDynamicShared(size_t Bytes) override {
    EXPECT_GT(Bytes, SharedLimit.exchange(Bytes));
    return {};
  }
  Status occupancy(int, size_t, int &) override { return Error::NotSupported; }

  const KernelFacts &Facts;
  bool IsVariant;
  std::atomic<size_t> SharedLimit = 1024;
};

/// Fills with the low ElementSize bytes of Value.
void repeat(void *To, size_t Bytes, uint32_t Value, size_t ElementSize);

/// A command that owns its arguments.
struct Task {
  explicit Task(const Command &Work, std::vector<uint32_t> Predecessors = {});

  Command Work;
  /// A launch of the transfer kernel has the same pointers in both.
  StirArguments Arguments{};
  std::optional<TransferArguments> Transfer;
  std::vector<uint32_t> Predecessors;
  /// A kernel adds the stack size that it runs with to its key.
  size_t StackSize = 0;
  /// It writes to host memory or to another device.
  bool WritesOutside = false;
};

class Timeline : public std::enable_shared_from_this<Timeline> {
public:
  /// The end of what a timeline had been given at some moment.
  struct Point {
    std::shared_ptr<Timeline> Line;
    uint64_t Count = 0;

    bool isReached() const;
    void reach() const;
  };

  void add(std::vector<Task> Graph, std::vector<Point> After);
  Point end();

private:
  /// What the last kernel overwrote.
  struct Undo {
    const Word *Address = nullptr;
    Word Value = 0;
    bool IsOutside = false;
  };
  struct Entry {
    std::vector<Task> Graph;
    std::vector<Point> After;
  };

  static Undo transfer(const TransferArguments &Work, const LaunchShape &Shape);
  static Undo run(const Task &Next, Undo Previous);
  void runNext();

  std::deque<Entry> Pending;
  uint64_t Finished = 0;
  Undo Last;
};

} // namespace hipshot::test
