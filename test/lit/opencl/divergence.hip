// Barriers and warp operations keep their GPU meaning where only some threads
// reach them. Each kernel runs in blocks of 70, so the last warp is partial.
// RUN: %compile -O3 %s -o %t && %on_pocl %t && %on_intel %t
// RUN: %compile -O0 %s -o %t && %on_pocl %t && %on_intel %t
#include "check.h"

constexpr unsigned Block = 70;

template <class Body> __global__ void run(Body body, unsigned *out) {
  unsigned t = threadIdx.y * blockDim.x + threadIdx.x;
  out[blockIdx.x * Block + t] = body(t);
}

template <class Body, class Model>
static void expect(const char *what, Body body, Model model) {
  DeviceArray<unsigned> out(3 * Block);
  run<<<3, dim3(Block / 2, 2)>>>(body, out.get());
  Values want;
  for (unsigned i = 0; i < 3 * Block; ++i)
    want.push_back(model(i % Block));
  expectEqual(what, out.read(), want);
}

/// The lanes of t's warp whose threads satisfy the condition.
template <class Condition> static unsigned lanes(unsigned t, Condition holds) {
  unsigned mask = 0;
  for (unsigned other = t & ~31; other < Block && other / 32 == t / 32; ++other)
    mask |= unsigned(holds(other)) << other % 32;
  return mask;
}

static void checkBarriers() {
  expect(
      "return before a barrier",
      [] __device__(unsigned t) {
        __shared__ unsigned cells[Block];
        if (t >= 50)
          return 0u;
        unsigned kept[4] = {t, 2 * t, 3 * t, 4 * t}, sum = 0;
        for (unsigned round = 0; round < 4; ++round) {
          cells[t] = kept[(round + t) % 4];
          __syncthreads();
          sum += cells[49 - t];
          __syncthreads();
        }
        return sum;
      },
      [](unsigned t) { return t < 50 ? 10 * (49 - t) : 0; });
  expect(
      "threads leave a loop of barriers one by one",
      [] __device__(unsigned t) {
        unsigned sum = 0;
        for (unsigned round = 0; round < t % 7; ++round)
          sum += __syncthreads_count(1);
        return sum;
      },
      [](unsigned t) {
        unsigned sum = 0;
        for (unsigned round = 0; round < t % 7; ++round)
          sum += 10 * (6 - round);
        return sum;
      });
}

static void checkWarps() {
  expect(
      "uniform operations in a partial warp",
      [] __device__(unsigned t) {
        return unsigned(__ballot(t % 3 == 0)) + __shfl_xor(t, 1) +
               __syncthreads_count(t % 2);
      },
      [](unsigned t) {
        return lanes(t, [](unsigned u) { return u % 3 == 0; }) + (t ^ 1) + 35;
      });
  expect(
      "the first warp reduces while the others wait",
      [] __device__(unsigned t) {
        __shared__ unsigned total;
        if (t < 32) {
          unsigned sum = t;
          for (int distance = 16; distance > 0; distance /= 2)
            sum += __shfl_down(sum, distance);
          if (t == 0)
            total = sum;
        }
        __syncthreads();
        return total;
      },
      [](unsigned) { return 496; });
  expect(
      "lanes reconverge in every iteration",
      [] __device__(unsigned t) {
        unsigned hash = 0;
#pragma unroll 1
        for (unsigned i = 0; i < t % 4 + 1; ++i) {
          hash = hash * 3 + __activemask();
#pragma unroll 1
          for (unsigned j = 0; j < (t + i) % 3; ++j)
            hash = hash * 5 + __activemask();
        }
        return hash + unsigned(__activemask());
      },
      [](unsigned t) {
        unsigned hash = 0;
        for (unsigned i = 0; i < t % 4 + 1; ++i) {
          hash = hash * 3 + lanes(t, [&](unsigned u) { return i <= u % 4; });
          for (unsigned j = 0; j < (t + i) % 3; ++j)
            hash = hash * 5 + lanes(t, [&](unsigned u) {
                     return i <= u % 4 && j < (u + i) % 3;
                   });
        }
        return hash + lanes(t, [](unsigned) { return true; });
      });
  expect(
      "volatile shared memory keeps a warp in step",
      [] __device__(unsigned t) {
        __shared__ unsigned cells[Block];
        cells[t] = t;
        __syncthreads();
        volatile unsigned *sums = cells;
        if (t < 32)
          for (int distance = 32; distance > 0; distance /= 2)
            sums[t] += sums[t + distance];
        __syncthreads();
        return cells[0];
      },
      [](unsigned) { return 2016; });
  expect(
      "a warp holds a lock across a shuffle",
      [] __device__(unsigned t) {
        __shared__ unsigned lock, total;
        lock = total = 0;
        __syncthreads();
        while (t % 32 == 0 && atomicCAS(&lock, 0u, 1u) != 0) {
        }
        unsigned seen = __shfl(t % 32 == 0 ? total : 0, 0);
        if (t % 32 == 0) {
          total = seen + 1;
          atomicExch(&lock, 0u);
        }
        __syncthreads();
        return total;
      },
      [](unsigned) { return 3; });
}

int main() {
  checkBarriers();
  checkWarps();
  return finish();
}
