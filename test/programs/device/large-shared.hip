// A kernel may declare the 64 KiB of shared memory that AMD's GPUs have, beside
// dynamic shared memory and in a callee that a smaller kernel shares.
#include "on-device.h"

constexpr unsigned Threads = 64, Cells = 7000, DynamicCells = 33;

struct Array {
  unsigned *Cell, Count, Factor;

  __device__ void fill() const {
    for (unsigned Index = threadIdx.x; Index < Count; Index += Threads)
      Cell[Index] = Index * Factor;
  }
  __device__ void check() const {
    for (unsigned Index = Threads - 1 - threadIdx.x; Index < Count;
         Index += Threads)
      CHECK(Cell[Index] == Index * Factor);
  }
};

__device__ __noinline__ Array calleesArray() {
  __shared__ unsigned Largest[Cells + 1000];
  return {Largest, Cells + 1000, 3};
}

__global__ void large(unsigned Count) {
  __shared__ unsigned Own[Cells];
  extern __shared__ unsigned Dynamic[];
  Array Arrays[] = {calleesArray(), {Own, Cells, 5}, {Dynamic, Count, 7}};
  for (Array Each : Arrays)
    Each.fill();
  __syncthreads();
  for (Array Each : Arrays)
    Each.check();
}

int main() {
  for (unsigned Count : {0u, DynamicCells, 0u})
    for (int Repeat = 0; Repeat < 8; ++Repeat)
      large<<<3, Threads, Count * sizeof(unsigned)>>>(Count);
  HIP_OK(hipGetLastError());
  checkOnDevice(3, Threads, [] __device__ {
    calleesArray().fill();
    __syncthreads();
    calleesArray().check();
  });

  hipFuncAttributes Attributes;
  int Blocks = 0;
  HIP_OK(hipFuncGetAttributes(&Attributes, large));
  HIP_OK(
      hipOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, large, Threads, 0));
  EXPECT(Attributes.sharedSizeBytes >= 60'000 &&
         Attributes.sharedSizeBytes < 60'500 && Blocks >= 1);
  return finish();
}
