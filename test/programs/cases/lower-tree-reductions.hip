// Loops in which ever fewer threads work, which a CPU device runs on one.
#include "check.h"

constexpr unsigned MostThreads = 256;

__global__ void sum(unsigned *cells) {
  __shared__ unsigned sums[MostThreads];
  size_t own = threadIdx.x;
  sums[own] = cells[own];
  for (size_t half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (own < half)
      sums[own] += sums[own + half];
  }
  __syncthreads();
  cells[own] = sums[0] + sums[own];
}

/// The bound starts above the block's size, and ends below zero.
__global__ void stamp(unsigned *cells, int bound) {
  __shared__ unsigned marks[MostThreads];
  int own = threadIdx.x;
  unsigned weight = own * own + blockDim.x;
  marks[own] = cells[own];
  __syncthreads();
  for (; bound > -40; bound -= 37) {
    if (own < bound)
      marks[own] = marks[own] % 3 ? marks[own] * weight : bound;
    __syncthreads();
    if (bound / 2 > own)
      cells[own] += marks[blockDim.x - 1 - own];
    __syncthreads();
  }
  cells[own] ^= marks[own];
}

/// Each thread keeps a value of its own between the turns.
__global__ void carry(unsigned *cells) {
  __shared__ unsigned sums[MostThreads];
  unsigned own = threadIdx.x, kept = cells[own];
  sums[own] = kept;
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (own < half)
      sums[own] = kept += sums[own + half];
  }
  cells[own] = kept;
}

/// Every row does the same work.
__global__ void rows(unsigned *cells) {
  __shared__ unsigned sums[MostThreads];
  unsigned own = threadIdx.x;
  if (threadIdx.y == 0)
    sums[own] = cells[own];
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (own < half && threadIdx.y == blockDim.y - 1)
      sums[own] += sums[own + half];
  }
  __syncthreads();
  if (threadIdx.y == 0)
    cells[own] = sums[own];
}

static void check(unsigned threads) {
  const Values input = sampleValues(threads, threads);
  Values sums = input;
  for (unsigned half = threads / 2; half > 0; half /= 2)
    for (unsigned own = 0; own < half; ++own)
      sums[own] += sums[own + half];

  DeviceArray<unsigned> cells(input);
  Values want = sums;
  for (unsigned &each : want)
    each += sums[0];
  sum<<<1, threads>>>(cells.get());
  expectEqual("sum", cells.read(), want);

  cells.write(input);
  carry<<<1, threads>>>(cells.get());
  expectEqual("carry", cells.read(), sums);

  cells.write(input);
  rows<<<1, dim3(threads, 2)>>>(cells.get());
  expectEqual("rows", cells.read(), sums);

  Values marks = want = input;
  for (int bound = 300; bound > -40; bound -= 37) {
    for (int own = 0; own < std::min<int>(bound, threads); ++own)
      marks[own] = marks[own] % 3 ? marks[own] * (own * own + threads) : bound;
    for (int own = 0; own < std::min<int>(bound / 2, threads); ++own)
      want[own] += marks[threads - 1 - own];
  }
  for (unsigned own = 0; own < threads; ++own)
    want[own] ^= marks[own];
  cells.write(input);
  stamp<<<1, threads>>>(cells.get(), 300);
  expectEqual("stamp", cells.read(), want);
}

int main() {
  for (unsigned threads : {50, 256})
    check(threads);
  return finish();
}
