// What generated kernels and their host models are made of.
//
// No kernel has a race, however its pointers overlap: every buffer is cut into
// slices, and between two barriers each slice belongs to one thread.
#pragma once

#include "memory.h"

#include <coroutine>

constexpr int MaxPointers = 6;

__device__ unsigned *PointerVariable[MaxPointers];

struct Span {
  unsigned *Data;
  int Size;
};

// Structs that are allocated past their last member.
struct Padded {
  float4 Bounds;
  unsigned *Items[1];
};
struct alignas(64) PaddedPair {
  unsigned *Items[2];
};
struct Flexible {
  int Count;
  unsigned *Items[];
};
struct Derived : Span, Padded {};
struct alignas(32) Spans {
  Span Items[1];
};
struct TrailingWords {
  unsigned Data[1];
};

#define OPAQUE __host__ __device__ __noinline__ inline

struct Cursor {
  unsigned *From, *To;

  OPAQUE unsigned step(int At, unsigned Value) const {
    To[At] = From[At] * 3 + Value;
    return From[At];
  }
};

OPAQUE unsigned readAt(const unsigned *From, int At) { return From[At]; }
OPAQUE void writeAt(unsigned *To, int At, unsigned Value) { To[At] = Value; }
OPAQUE unsigned *passBack(unsigned *Pointer) { return Pointer; }

__device__ inline void flip(unsigned *Word, unsigned Bits) {
  atomicXor(Word, Bits);
}
__host__ inline void flip(unsigned *Word, unsigned Bits) { *Word ^= Bits; }

__host__ __device__ inline int sliceStart(int Thread, int Turn) {
  return (Thread / Block * Block + (Thread + Turn) % Block) * Slice;
}

template <class Body> __global__ void runBody(Body Run) { Run(); }

/// The same for the device and for the model, but for the addresses.
struct Launch {
  unsigned *Pointers[MaxPointers];
  /// One past the end of each pointer's buffer.
  unsigned *Ends[MaxPointers];
  unsigned *Variable, *ManagedVariable, *Sums;
  int Turns;
  /// Copies of Pointers in device memory, bare and as Spans.
  unsigned **Directory;
  Span *SpanDirectory;
};

/// The struct whose Items are the given array.
template <class Struct, class Item> Struct *around(Item *Items) {
  alignas(Struct) static char Sample[sizeof(Struct)];
  auto *Member = reinterpret_cast<Struct *>(Sample)->Items;
  return reinterpret_cast<Struct *>(
      reinterpret_cast<char *>(Items) -
      (reinterpret_cast<char *>(Member) - Sample));
}

/// One thread of a model. It suspends at each barrier.
struct ModelThread : std::coroutine_handle<> {
  // NOLINTBEGIN(readability-identifier-naming)
  struct promise_type {
    ModelThread get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  // NOLINTEND(readability-identifier-naming)
};
