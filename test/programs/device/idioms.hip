// Patterns that a target turns into other code: arithmetic on the bytes of a
// word, atomic additions of pairs, and unrolled loops.
// LEVELS: 3
#include "on-device.h"

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <random>

using Bytes = signed char __attribute__((ext_vector_type(4)));

__host__ __device__ static int byteOf(unsigned Word, int Index, bool Signed) {
  int Byte = Word >> 8 * Index & 0xFF;
  return Signed && Byte > 127 ? Byte - 256 : Byte;
}

template <class Left, class Right>
__device__ static int dot(unsigned X, unsigned Y, int Sum) {
  const auto *A = reinterpret_cast<const Left *>(&X);
  const auto *B = reinterpret_cast<const Right *>(&Y);
  return A[0] * B[0] + Sum + A[1] * B[1] + A[3] * B[3] + A[2] * B[2];
}

struct ByteResults {
  int Dots[4], Total;
  unsigned Sum, Difference, ClampedSum, ClampedDifference;
};

__device__ static ByteResults combine(unsigned X, unsigned Y) {
  auto A = __builtin_bit_cast(Bytes, X), B = __builtin_bit_cast(Bytes, Y);
  using Wrapping = unsigned char __attribute__((ext_vector_type(4)));
  return {{dot<uint8_t, uint8_t>(X, Y, 7), dot<uint8_t, int8_t>(X, Y, 7),
           dot<int8_t, uint8_t>(X, Y, 7), dot<int8_t, int8_t>(X, Y, 7)},
          A[0] + A[1] + A[2] + A[3],
          __builtin_bit_cast(unsigned, Wrapping(A) + Wrapping(B)),
          __builtin_bit_cast(unsigned, Wrapping(A) - Wrapping(B)),
          __builtin_bit_cast(unsigned, __builtin_elementwise_add_sat(A, B)),
          __builtin_bit_cast(unsigned, __builtin_elementwise_sub_sat(A, B))};
}

static ByteResults combineOnHost(unsigned X, unsigned Y) {
  ByteResults Want = {{7, 7, 7, 7}, 0, 0, 0, 0, 0};
  for (int Index = 0; Index < 4; ++Index) {
    for (int Signs = 0; Signs < 4; ++Signs)
      Want.Dots[Signs] +=
          byteOf(X, Index, Signs / 2) * byteOf(Y, Index, Signs % 2);
    int A = byteOf(X, Index, true), B = byteOf(Y, Index, true);
    auto Placed = [&](int Byte) { return (Byte & 0xFFU) << 8 * Index; };
    Want.Total += A;
    Want.Sum |= Placed(A + B);
    Want.Difference |= Placed(A - B);
    Want.ClampedSum |= Placed(max(min(A + B, 127), -128));
    Want.ClampedDifference |= Placed(max(min(A - B, 127), -128));
  }
  return Want;
}

/// Every pair of bytes, in a random place among random neighbours.
static void checkBytes() {
  std::mt19937 Random(1);
  std::vector<uint2> Pairs;
  for (unsigned Both = 0; Both < 1 << 16; ++Both) {
    unsigned Shift = Random() % 4 * 8, Others = ~(0xFFU << Shift);
    Pairs.emplace_back((Random() & Others) | (Both & 0xFF) << Shift,
                       (Random() & Others) | (Both >> 8) << Shift);
  }
  std::vector<ByteResults> Got = mapOnDevice<ByteResults>(
      Pairs, [] __device__(uint2 Pair) { return combine(Pair.x, Pair.y); });
  size_t Wrong = 0;
  for (size_t Index = 0; Index < Pairs.size(); ++Index) {
    ByteResults Want = combineOnHost(Pairs[Index].x, Pairs[Index].y);
    Wrong += memcmp(&Got[Index], &Want, sizeof Want) != 0;
  }
  EXPECT(Wrong == 0);
}

/// Each thread sees another earlier value, so together they see 0 to 63.
template <class Pair> __global__ void addPairs(Pair *Global, int *Seen) {
  __shared__ Pair Shared;
  if (threadIdx.x == 0)
    Shared = Pair(0, 0);
  __syncthreads();
  atomicAdd(Seen, int(atomicAdd(Global, Pair(1, -2)).x));
  atomicAdd(Seen + 1, int(atomicAdd(&Shared, Pair(2, 1)).y));
}

template <class Pair> static void checkPairAtomics() {
  DeviceArray<Pair> Sum(std::vector<Pair>{Pair(0, 0)});
  DeviceArray<int> Seen(std::vector<int>(2));
  addPairs<<<1, 64>>>(Sum.get(), Seen.get());
  EXPECT(Sum.read()[0] == Pair(64, -128));
  EXPECT(Seen.read() == std::vector<int>(2, 63 * 64 / 2));
}

/// Counts that leave each remainder, where threads must meet in every turn.
static void checkLoops() {
  for (int Turns = 0; Turns < 10; ++Turns) {
    checkOnDevice(1, 64, [=] __device__ {
      int Even = 0, Uneven = 0, Lane = threadIdx.x % 32;
      for (int Turn = 0; Turn < Turns; ++Turn)
        Even += __syncthreads_count(int(threadIdx.x) <= Turn);
      CHECK(Even == Turns * (Turns + 1) / 2);

      for (int Turn = 0; Turn < min(Lane, Turns); ++Turn)
        Uneven += __popc(__ballot(1) >> threadIdx.x % warpSize / 32 * 32);
      int Taken = min(Lane, Turns);
      CHECK(Uneven == 31 * Taken - Taken * (Taken - 1) / 2);
    });
  }
}

int main() {
  checkBytes();
  checkPairAtomics<__half2>();
  checkPairAtomics<__hip_bfloat162>();
  checkLoops();
  return finish();
}
