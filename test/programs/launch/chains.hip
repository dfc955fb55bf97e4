// Random bursts of kernels that read what earlier ones wrote, many times over.
// A chained kernel whose table load ran too early, or met a stale cache line,
// would leave a wrong value. The bursts repeat, so that they become graphs.
// LEVELS: 3
#include "../cases/check.h"

#include <memory>

constexpr int Block = 64, Blocks = 160, Count = Block * Blocks, Buffers = 5;

/// Each thread reads what another block wrote.
__host__ __device__ inline int partner(int Index) {
  return (Index + 3 * Block + 1) % Count;
}

__host__ __device__ inline unsigned slowly(unsigned Value, unsigned Steps) {
  for (unsigned Step = 0; Step < Steps; ++Step)
    Value = Value * Value + Step + 1;
  return Value;
}

__device__ int threadIndex() { return blockIdx.x * Block + threadIdx.x; }

__global__ void plain(const unsigned *From, unsigned *To, unsigned Key) {
  To[threadIndex()] += From[partner(threadIndex())] ^ Key;
}

__global__ void restricted(const unsigned *__restrict__ From,
                           unsigned *__restrict__ To, unsigned Key) {
  To[threadIndex()] += From[partner(threadIndex())] ^ Key;
}

__global__ void cached(const unsigned *From, unsigned *To, unsigned Key) {
  To[threadIndex()] += __ldg(From + partner(threadIndex())) ^ Key;
}

/// Writes late, long after its successor could have started.
__global__ void slow(const unsigned *From, unsigned *To, unsigned Key) {
  unsigned Delay = slowly(Key, 200 + Key % 8);
  To[threadIndex()] += From[partner(threadIndex())] ^ Delay;
}

int main() {
  void (*const Kernels[])(const unsigned *, unsigned *,
                          unsigned) = {plain, restricted, cached, slow};
  std::vector<Values> Want;
  std::vector<std::unique_ptr<DeviceArray<unsigned>>> Data;
  for (unsigned Index = 0; Index < Buffers; ++Index) {
    Want.push_back(sampleValues(Count, Index));
    Data.push_back(std::make_unique<DeviceArray<unsigned>>(Want.back()));
  }

  for (unsigned Round = 0; Round < 60; ++Round) {
    struct Step {
      unsigned Kernel, From, To, Key;
    };
    std::vector<Step> Steps;
    for (unsigned Random : sampleValues(70, Round / 20)) {
      unsigned From = (Random >> 4) % Buffers;
      Steps.push_back({Random % 4, From,
                       (From + 1 + (Random >> 12) % (Buffers - 1)) % Buffers,
                       Random + Round % 20 / 15 * Round});
    }
    for (const Step &Each : Steps)
      Kernels[Each.Kernel]<<<Blocks, Block>>>(Data[Each.From]->get(),
                                              Data[Each.To]->get(), Each.Key);
    for (auto [Kernel, From, To, Key] : Steps) {
      unsigned Mask =
          Kernels[Kernel] == slow ? slowly(Key, 200 + Key % 8) : Key;
      for (int Index = 0; Index < Count; ++Index)
        Want[To][Index] += Want[From][partner(Index)] ^ Mask;
    }
    for (unsigned Index = 0; Index < Buffers; ++Index)
      expectEqual("round " + std::to_string(Round), Data[Index]->read(),
                  Want[Index]);
  }
  return finish();
}
