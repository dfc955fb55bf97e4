// Launches generated kernels as their variants expect, then with each thing
// changed by as little as it can be, and compares the output with the host's.
#pragma once

#include "../programs/cases/check.h"

#include <cstring>
#include <functional>
#include <random>

/// The words of each buffer that belong to one thread.
constexpr int Slice = 8;
constexpr int MaxWords = 4096 * Slice;

struct Numbers {
  bool Flag;
  unsigned char Byte;
  short Short;
  int Int;
  unsigned Unsigned;
  long long Long;
  float Float;
  double Double;
};

struct Launch {
  dim3 Grid, Block;
  Numbers Given;
  const unsigned *In, *Optional;
  unsigned *Out;
};

struct Place {
  dim3 Grid, Block, InGrid, InBlock;

  __host__ __device__ unsigned thread() const {
    unsigned Outer = (InGrid.z * Grid.y + InGrid.y) * Grid.x + InGrid.x;
    return ((Outer * Block.z + InBlock.z) * Block.y + InBlock.y) * Block.x +
           InBlock.x;
  }
};

#define HERE                                                                   \
  Place { gridDim, blockDim, blockIdx, threadIdx }

/// A launch through this is no launch site.
template <class Kernel> Kernel unseen(Kernel Named) { return Named; }

class NearMisses {
public:
  using Start = void (*)(const Launch &);
  using Model = void (*)(const Launch &, Place);

  /// With an argument, it makes only the expected launches.
  explicit NearMisses(int Count) : OnlyExpected(Count > 1) {}

  /// Prints a line for each launch: what was changed, and whether it was right.
  void run(unsigned Seed, Launch Expected, bool HasOptional, Start AtSite,
           Start Anyhow, Model Thread) {
    std::mt19937 Random(Seed);
    Expected.In = In.get();
    Expected.Out = Out.get();
    Expected.Optional = HasOptional ? In.get() : nullptr;
    auto Try = [&](const char *What, auto Change) {
      Launch Changed = Expected;
      Change(Changed);
      check(Seed, What, Changed, Anyhow, Thread);
    };
    check(Seed, "nothing", Expected, AtSite, Thread);
    Try("nothing", [](Launch &) {});
    if (OnlyExpected)
      return;

    constexpr unsigned dim3::*Axes[] = {&dim3::x, &dim3::y, &dim3::z};
    for (auto Axis : Axes)
      Try("grid", [&](Launch &L) { ++(L.Grid.*Axis); });
    // A CPU device compiles each shape of block anew.
    Try("block", [&](Launch &L) { ++(L.Block.*Axes[Seed % 3]); });
    Try("block", [](Launch &L) { std::swap(L.Block.x, L.Block.y); });
    for (int Words : {1, 2, 3}) {
      Try("In", [&](Launch &L) { L.In += Words; });
      Try("Out", [&](Launch &L) { L.Out += Words; });
    }
    Try("nothing", [](Launch &L) { L.In += 4, L.Out += 4; });
    Try("overlap", [](Launch &L) { L.In = L.Out; });
    Try("Optional",
        [](Launch &L) { L.Optional = L.Optional ? nullptr : L.In; });

    auto FlipBits = [&](const char *What, auto Numbers::*Member) {
      constexpr unsigned Bits = 8 * sizeof(Expected.Given.*Member);
      for (unsigned Bit : {0U, Bits - 1, unsigned(Random() % (Bits - 2))})
        Try(What, [&](Launch &L) {
          reinterpret_cast<unsigned char *>(&(L.Given.*Member))[Bit / 8] ^=
              1 << Bit % 8;
        });
    };
    Try("Flag", [](Launch &L) { L.Given.Flag ^= true; });
    FlipBits("Byte", &Numbers::Byte);
    FlipBits("Short", &Numbers::Short);
    FlipBits("Int", &Numbers::Int);
    FlipBits("Unsigned", &Numbers::Unsigned);
    FlipBits("Long", &Numbers::Long);
    FlipBits("Float", &Numbers::Float);
    FlipBits("Double", &Numbers::Double);
  }

private:
  static void forEach(dim3 Size, const std::function<void(dim3)> &Visit) {
    for (unsigned At = 0; At != Size.x * Size.y * Size.z; ++At)
      Visit({At % Size.x, At / Size.x % Size.y, At / Size.x / Size.y});
  }

  void check(unsigned Seed, const char *What, const Launch &OnDevice, Start Run,
             Model Thread) {
    Values Want = Before;
    Out.write(Want);
    Run(OnDevice);

    auto OnHost = [&](const unsigned *Pointer) {
      bool IsOut = Pointer >= Out.get() && Pointer < Out.get() + MaxWords;
      return !Pointer ? nullptr
             : IsOut  ? &Want[Pointer - Out.get()]
                      : &Input[Pointer - In.get()];
    };
    Launch L = OnDevice;
    L.In = OnHost(L.In);
    L.Optional = OnHost(L.Optional);
    L.Out = OnHost(L.Out);
    forEach(L.Grid, [&](dim3 InGrid) {
      forEach(L.Block, [&](dim3 InBlock) {
        Thread(L, {L.Grid, L.Block, InGrid, InBlock});
      });
    });
    std::printf("%u %s %s\n", Seed, What,
                Out.read() == Want ? "right" : "wrong");
  }

  const bool OnlyExpected;
  Values Input = sampleValues(MaxWords, 1), Before = sampleValues(MaxWords, 2);
  DeviceArray<unsigned> In{Input}, Out{MaxWords};
};
