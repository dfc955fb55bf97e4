// Code of a size that SPIR-V lowers in other ways: large switches, hundreds of
// shuffles, and private arrays of structs.
#include "check.h"

#define BOTH __host__ __device__

#define CASE(N)                                                                \
  case Key(First + 3 * (N)):                                                   \
    value = value * (2 * (N) + 3) + (value >> (N) % 7);                        \
    if ((N) % 3)                                                               \
      break;                                                                   \
    [[fallthrough]];                                                           \
  case Key(First + 3 * (N) + 1):                                               \
    if ((N) % 5 == 0)                                                          \
      goto again;                                                              \
    break;
#define FOUR(Each, N) Each(N) Each(N + 1) Each(N + 2) Each(N + 3)
#define CASES(N)                                                               \
  FOUR(CASE, (N)) FOUR(CASE, (N + 4)) FOUR(CASE, (N + 8)) FOUR(CASE, (N + 12))

template <class Key, long long First> BOTH unsigned choose(unsigned value) {
  int turns = 0;
  // Some keys match a case in their low half alone.
  auto key = [&] {
    return Key(First + value % 160 + (value % 11 == 0 ? 1ll << 32 : 0));
  };
  if (value % 2)
    goto again;
  while (turns < 6) {
    switch (key()) { CASES(0) CASES(16) CASES(32) default : value ^= 0x55; }
    value += 7;
  again:
    value += ++turns;
  }
  return value;
}

BOTH unsigned switches(unsigned seed) {
  return choose<signed char, -70>(seed) ^ choose<long long, -50>(seed) * 3 ^
         choose<long long, 1ll << 40>(seed) * 5;
}

struct Cell {
  float weight;
  short tag;
  unsigned long long sum;
};

BOTH unsigned structs(unsigned seed) {
  Cell cells[50];
  unsigned count = 20 + seed % 30, result = 0;
  for (unsigned i = 0; i < count; ++i) {
    cells[i].weight = i * seed;
    cells[i].tag = (i * 7 + seed) % count;
    cells[i].sum = seed + i;
  }
  for (unsigned i = 1; i < count; ++i) {
    Cell *other = cells + cells[i].tag + 1;
    other[-1].sum += cells[i - 1].sum * 3 + unsigned(cells[3].weight);
    result = result * 31 + other[-1].sum + unsigned(other[-1].weight);
  }
  return result;
}

__global__ void evaluate(unsigned *out) {
  out[threadIdx.x] = switches(threadIdx.x) + structs(threadIdx.x);
}

constexpr int Shuffles = 280;

template <int Count> __device__ unsigned mix(unsigned value, unsigned &kept) {
  if constexpr (Count == 1) {
    return value * 3 + __shfl_xor(value, 5);
  } else {
    unsigned first = mix<Count / 2>(value, kept);
    unsigned second = mix<Count - Count / 2>(first, kept);
    kept += first ^ second;
    return second;
  }
}

static void mixOnHost(int count, Values &values, Values &kept) {
  Values before = values;
  if (count == 1) {
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = before[i] * 3 + before[i ^ 5];
    return;
  }
  mixOnHost(count / 2, values, kept);
  Values first = values;
  mixOnHost(count - count / 2, values, kept);
  for (size_t i = 0; i < values.size(); ++i)
    kept[i] += first[i] ^ values[i];
}

__global__ void exchange(unsigned *cells) {
  unsigned kept = 0;
  mix<Shuffles>(cells[threadIdx.x], kept);
  cells[threadIdx.x] = kept;
}

int main() {
  DeviceArray<unsigned> out(256);
  Values want;
  for (unsigned seed = 0; seed < 256; ++seed)
    want.push_back(switches(seed) + structs(seed));
  evaluate<<<1, 256>>>(out.get());
  expectEqual("switches and structs", out.read(), want);

  Values values = sampleValues(64, 5), kept(64);
  DeviceArray<unsigned> cells(values);
  exchange<<<1, 64>>>(cells.get());
  mixOnHost(Shuffles, values, kept);
  expectEqual("shuffles", cells.read(), kept);
  return finish();
}
