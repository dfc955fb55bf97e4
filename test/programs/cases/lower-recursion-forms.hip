// Recursion that is mutual or virtual, passes structs and addresses of local
// variables, enters another cycle, or holds a barrier or a vote.
#include "check.h"

#define BOTH __host__ __device__

struct Path {
  unsigned steps[3];
  double weight;
};

BOTH unsigned ackermann(unsigned m, unsigned n) {
  if (m == 0)
    return n + 1;
  return ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

BOTH Path odd(Path path, unsigned *total, int depth);

BOTH Path even(Path path, unsigned *total, int depth) {
  alignas(64) unsigned own = path.steps[depth % 3]++;
  for (int turn = 0; turn < 2 && depth > 0; ++turn)
    path.weight += odd(path, &own, depth - 1).weight;
  *total += own * 3 + reinterpret_cast<uintptr_t>(&own) % 64;
  return path;
}

BOTH Path odd(Path path, unsigned *total, int depth) {
  path.steps[1] += ackermann(2, *total % 3);
  return depth > 0 ? even(path, total, depth - 1) : path;
}

struct Term {
  BOTH virtual unsigned value(unsigned x) const { return x + 1; }
};

struct Sum : Term {
  const Term *left, *right;
  BOTH unsigned value(unsigned x) const override {
    return left->value(x) * 5 + right->value(x + 1);
  }
};

BOTH unsigned mixed(unsigned seed) {
  Term leaf;
  Sum chain[40];
  unsigned length = seed % 40 + 1;
  for (unsigned i = 0; i < length; ++i) {
    chain[i].left = i == 0 ? &leaf : &chain[i - 1];
    chain[i].right = &leaf;
  }
  unsigned total = chain[length - 1].value(seed);
  Path end = even({{seed, 2, 3}, 0.5}, &total, seed % 7);
  return total + end.steps[0] + unsigned(end.weight * 2);
}

__global__ void evaluate(unsigned *out) {
  out[threadIdx.x] = mixed(threadIdx.x);
}

__device__ void reduce(unsigned *cells, unsigned width) {
  if (width < blockDim.x / 2)
    reduce(cells, width * 2);
  if (threadIdx.x < width)
    cells[threadIdx.x] += cells[threadIdx.x + width];
  __syncthreads();
}

__global__ void sum(unsigned *cells) { reduce(cells, 1); }

/// Counts, at each depth, the lanes that come so far.
__device__ unsigned company(unsigned depth) {
  unsigned below = depth == 0 ? 0 : company(depth - 1);
  return below + __popcll(__ballot(1));
}

__global__ void vote(unsigned *out) {
  out[threadIdx.x] = company(threadIdx.x % 4);
}

int main() {
  HIP_OK(hipDeviceSetLimit(hipLimitStackSize, 16 << 10));
  DeviceArray<unsigned> out(64);
  Values want;
  for (unsigned seed = 0; seed < 64; ++seed)
    want.push_back(mixed(seed));
  evaluate<<<1, 64>>>(out.get());
  expectEqual("values", out.read(), want);

  out.write(Values(64, 3));
  sum<<<1, 64>>>(out.get());
  EXPECT(out.read()[0] == 192);

  DeviceArray<unsigned> counts(4);
  vote<<<1, 4>>>(counts.get());
  expectEqual("votes", counts.read(), {4, 7, 9, 10});
  return finish();
}
