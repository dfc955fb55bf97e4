// An interpreter with so many cases that SPIR-V moves them into functions.
#include "check.h"

#define CASE(N)                                                                \
  case 2 * (N) - 500:                                                          \
    value = value * (2 * (N) + 3) + cursor[(N) % 3];                           \
    if ((N) % 50 == 0)                                                         \
      wide = wide * value + (N);                                               \
    if ((N) % 70 == 0)                                                         \
      cursor = cells + value % 5;                                              \
    if ((N) % 90 == 0 && value % 8 == 0)                                       \
      return value;                                                            \
    if ((N) % 110 == 0 && value % 2)                                           \
      continue;                                                                \
    if ((N) % 130)                                                             \
      break;
#define CASES5(N) CASE(N) CASE(N + 1) CASE(N + 2) CASE(N + 3) CASE(N + 4)
#define CASES25(N)                                                             \
  CASES5(N) CASES5(N + 5) CASES5(N + 10) CASES5(N + 15) CASES5(N + 20)
#define CASES100(N) CASES25(N) CASES25(N + 25) CASES25(N + 50) CASES25(N + 75)
#define CASES300(N) CASES100(N) CASES100(N + 100) CASES100(N + 200)

__host__ __device__ unsigned interpret(unsigned value) {
  unsigned cells[8] = {value, 1, 2, 3, 4, 5, 6, 7}, *cursor = cells;
  unsigned __int128 wide = value;
  for (int turn = 0; turn < 200; ++turn) {
    // Half of the keys lie between two cases, and some beyond them all.
    switch (int((value >> 4) % 1300) - 550) {
      CASES300(0) CASES300(300) default : value ^= 0x55;
    }
    cells[turn % 8] += value;
    value += turn * 977;
  }
  return value + unsigned(wide >> 70) + *cursor;
}

__global__ void evaluate(unsigned *out) {
  out[threadIdx.x] = interpret(threadIdx.x * 2654435761u);
}

int main() {
  DeviceArray<unsigned> out(256);
  Values want;
  for (unsigned seed = 0; seed < 256; ++seed)
    want.push_back(interpret(seed * 2654435761u));
  evaluate<<<1, 256>>>(out.get());
  expectEqual("results", out.read(), want);
  return finish();
}
