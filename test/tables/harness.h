// Runs generated kernels with seeded pointers that often overlap, and prints a
// hash of all memory after each launch.
//
// No kernel has a race, however its pointers overlap: every buffer is cut into
// slices, and between two barriers each slice belongs to one thread.
#pragma once

#include "../programs/cases/check.h"

#include <random>

constexpr int Blocks = 2, Block = 32, Slice = 8;
constexpr int Words = Blocks * Block * Slice;
constexpr int MaxPointers = 6;

alignas(8) __device__ unsigned VariableBuffer[Words];
__device__ unsigned *PointerVariable[MaxPointers];

struct Span {
  unsigned *Data;
  int Size;
};

struct Cursor {
  unsigned *From, *To;

  __device__ __noinline__ unsigned step(int At, unsigned Value) const {
    To[At] = From[At] * 3 + Value;
    return From[At];
  }
};

__device__ __noinline__ inline unsigned readAt(const unsigned *From, int At) {
  return From[At];
}

__device__ __noinline__ inline void writeAt(unsigned *To, int At,
                                            unsigned Value) {
  To[At] = Value;
}

__device__ __noinline__ inline unsigned *passBack(unsigned *Pointer) {
  return Pointer;
}

__device__ inline int sliceStart(int Turn) {
  return (blockIdx.x * Block + (threadIdx.x + Turn) % Block) * Slice;
}

/// One past the end of Pointer's buffer. Buffers are aligned to 8 bytes.
inline unsigned *endOf(unsigned *Pointer) {
  bool IsStart = reinterpret_cast<uintptr_t>(Pointer) % 8 == 0;
  return Pointer - !IsStart + Words;
}

template <class Body> __global__ void runBody(Body Run) { Run(); }

struct Launch {
  unsigned *Pointers[MaxPointers];
  /// A copy of Pointers in device memory.
  unsigned **Directory;
  unsigned *Sums;
  int Turns;
};

class Harness {
public:
  Harness() {
    for (int Index = 0; Index < MaxPointers; ++Index)
      HIP_OK(hipMalloc(&Buffers[Index], Bytes));
    HIP_OK(hipHostMalloc(&Buffers[MaxPointers], Bytes));
    HIP_OK(hipGetSymbolAddress(
        reinterpret_cast<void **>(&Buffers[MaxPointers + 1]), VariableBuffer));
  }

  void run(unsigned Kernel, void (*Start)(const Launch &), int Cases) {
    std::mt19937 Random(Kernel);
    for (int Case = 0; Case < Cases; ++Case) {
      for (unsigned *Buffer : Buffers)
        HIP_OK(hipMemcpy(Buffer, sampleValues(Words, Random()).data(), Bytes,
                         hipMemcpyDefault));
      Start(plan(Random));
      std::printf("kernel %u case %d: %016llx\n", Kernel, Case, hashMemory());
    }
  }

private:
  static constexpr size_t Bytes = Words * sizeof(unsigned);
  static constexpr int BufferCount = MaxPointers + 2;

  /// Starts from distinct buffers, then makes up to three pairs overlap.
  Launch plan(std::mt19937 &Random) {
    Launch Plan{{}, Directory.get(), Sums.get(), int(1 + Random() % 3)};
    unsigned First = Random();
    for (unsigned Index = 0; Index < MaxPointers; ++Index)
      Plan.Pointers[Index] =
          Buffers[(First % BufferCount + Index) % BufferCount];
    for (unsigned Pairs = Random() % 4; Pairs != 0; --Pairs) {
      unsigned *Shared = Plan.Pointers[Random() % MaxPointers];
      Plan.Pointers[Random() % MaxPointers] = Shared;
    }
    for (unsigned *&Pointer : Plan.Pointers)
      Pointer += Random() % 4 == 0;
    Directory.write({Plan.Pointers, Plan.Pointers + MaxPointers});
    HIP_OK(hipMemcpyToSymbol(PointerVariable, Plan.Pointers,
                             sizeof Plan.Pointers));
    return Plan;
  }

  Word hashMemory() const {
    Word Hash = 0;
    auto Absorb = [&](const Values &Contents) {
      for (unsigned Value : Contents)
        Hash = Hash * 6364136223846793005ULL + Value + 1;
    };
    Absorb(Sums.read());
    for (unsigned *Buffer : Buffers) {
      Values Contents(Words);
      HIP_OK(hipMemcpy(Contents.data(), Buffer, Bytes, hipMemcpyDefault));
      Absorb(Contents);
    }
    return Hash;
  }

  unsigned *Buffers[BufferCount];
  DeviceArray<unsigned *> Directory{MaxPointers};
  DeviceArray<unsigned> Sums{Blocks * Block};
};
