// Runs generated kernels with seeded pointers that often overlap, and compares
// all memory with a host model's after each launch.
#pragma once

#include "kernels.h"

#include <algorithm>
#include <random>

constexpr int MaxBuffers = 16;

struct BufferList {
  const unsigned *Each[MaxBuffers];
};

__global__ void snapshot(BufferList Buffers, unsigned *Copy) {
  Copy[blockIdx.x * Words + threadIdx.x] =
      Buffers.Each[blockIdx.x][threadIdx.x];
}

class Harness {
public:
  using Kernel = void (*)(const Launch &);
  using Model = ModelThread (*)(const Launch &, int);

  /// The arguments are the number of cases for each kernel and, to leave out
  /// the page that is mapped twice, anything else.
  Harness(int Count, char **Arguments)
      : CasesEach(std::stoi(Arguments[1])), Store(/*MapTwice=*/Count < 3) {}

  void run(unsigned Seed, Kernel Start, Model Thread) {
    std::mt19937 Random(Seed);
    Store.fill(Random());
    for (int Case = 0; Case < CasesEach; ++Case, ++Cases) {
      if (Random() % 16 == 0)
        Store.recyclePooled();
      Plan Chosen = plan(Random);
      Launch OnDevice = launchOf(Chosen, &Buffer::Device, Sums.get());
      publish(OnDevice);
      Start(OnDevice);
      runModel(Thread, launchOf(Chosen, &Buffer::Model, ModelSums.data()));
      if (agreesWithModel())
        continue;
      report(Seed, Case, Chosen);
      Store.fill(Case);
    }
  }

  ~Harness() { std::printf("%d of %d cases differ\n", Differences, Cases); }

private:
  struct Plan {
    const Buffer *Buffers[MaxPointers];
    /// Whether the pointer is one word into its buffer.
    bool Shifted[MaxPointers];
    int Turns;
  };

  /// Starts from distinct buffers, then makes up to three pairs overlap.
  Plan plan(std::mt19937 &Random) const {
    Plan Chosen{{}, {}, int(1 + Random() % 3)};
    size_t First = Random();
    for (int Index = 0; Index < MaxPointers; ++Index) {
      Chosen.Buffers[Index] =
          &Store.Buffers[(First + Index) % Store.Buffers.size()];
      Chosen.Shifted[Index] = Random() % 3 == 0;
      std::swap(Chosen.Buffers[Index], Chosen.Buffers[Random() % (Index + 1)]);
    }
    for (unsigned Pairs = Random() % 4; Pairs != 0; --Pairs) {
      const Buffer *Shared = Chosen.Buffers[Random() % MaxPointers];
      Chosen.Buffers[Random() % MaxPointers] = Shared;
    }
    return Chosen;
  }

  Launch launchOf(const Plan &Chosen, unsigned *Buffer::*Side,
                  unsigned *SumsThere) const {
    Launch Result{};
    for (int Index = 0; Index < MaxPointers; ++Index) {
      unsigned *Start = Chosen.Buffers[Index]->*Side;
      Result.Pointers[Index] = Start + Chosen.Shifted[Index];
      Result.Ends[Index] = Start + Words;
    }
    Result.Variable = Store.Buffers[Store.Variable].*Side;
    Result.ManagedVariable = Store.Buffers[Store.ManagedVariable].*Side;
    Result.Sums = SumsThere;
    Result.Turns = Chosen.Turns;
    Result.Directory = Directories.get()->Bare;
    Result.SpanDirectory = Directories.get()->InSpans;
    return Result;
  }

  void publish(const Launch &OnDevice) {
    Directory Contents{};
    for (int Index = 0; Index < MaxPointers; ++Index)
      Contents.Bare[Index] = Contents.InSpans[Index].Data =
          OnDevice.Pointers[Index];
    Directories.write({Contents});
    HIP_OK(hipMemcpyToSymbol(PointerVariable, OnDevice.Pointers,
                             sizeof OnDevice.Pointers));
  }

  static void runModel(Model Thread, const Launch &OnHost) {
    std::vector<ModelThread> Threads;
    Threads.reserve(Blocks * Block);
    for (int Index = 0; Index < Blocks * Block; ++Index)
      Threads.push_back(Thread(OnHost, Index));
    while (!Threads.front().done())
      for (ModelThread Each : Threads)
        Each.resume();
    for (ModelThread Each : Threads)
      Each.destroy();
  }

  bool agreesWithModel() const {
    BufferList List{};
    std::ranges::transform(Store.Buffers, List.Each, &Buffer::Device);
    snapshot<<<Store.Buffers.size(), Words>>>(List, Copy.get());
    Values Contents = Copy.read();
    const unsigned *Next = Contents.data();
    for (const Buffer &Each : Store.Buffers)
      if (!std::equal(Each.Model, Each.Model + Words,
                      std::exchange(Next, Next + Words)))
        return false;
    return Sums.read() == ModelSums;
  }

  void report(unsigned Seed, int Case, const Plan &Chosen) {
    ++Differences;
    std::printf("kernel %u case %d, given", Seed, Case);
    for (const Buffer *Each : Chosen.Buffers)
      std::printf(" %td (%s)", Each - Store.Buffers.data(), Each->Kind);
    std::puts("");
  }

  /// Each array is aligned for, and has room before it for, any struct that it
  /// may be the end of.
  struct Directory {
    char Room[64];
    alignas(64) unsigned *Bare[MaxPointers];
    alignas(64) Span InSpans[MaxPointers];
  };

  const int CasesEach;
  int Cases = 0, Differences = 0;
  Memory Store;
  DeviceArray<Directory> Directories{1};
  DeviceArray<unsigned> Sums{Blocks * Block}, Copy{MaxBuffers * Words};
  Values ModelSums = Values(Blocks * Block);
};
