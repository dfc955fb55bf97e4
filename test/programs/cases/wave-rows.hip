// The threads of a row share a cell, and in lockstep update it once a turn,
// whether a row has one thread or several.
#include "check.h"

__global__ void rows(unsigned *out) {
  __shared__ unsigned cells[64];
  unsigned row = threadIdx.y, turn = 0;
  cells[row ^ 1] = row;
  for (; turn < row % 5; ++turn)
    cells[row] = cells[row] * 3 + 1;
  for (unsigned again = 0; again < turn; ++again)
    cells[row] += 1000;
  out[row * blockDim.x + threadIdx.x] = cells[row ^ 1];
}

int main() {
  for (unsigned width : {1, 2, 8}) {
    DeviceArray<unsigned> out(64 * width);
    rows<<<1, dim3(width, 64)>>>(out.get());
    Values want(64 * width);
    for (unsigned thread = 0; thread < 64 * width; ++thread) {
      unsigned value = thread / width, turns = (value ^ 1) % 5;
      for (unsigned turn = 0; turn < turns; ++turn)
        value = value * 3 + 1;
      want[thread] = value + 1000 * turns;
    }
    expectEqual("rows", out.read(), want);
  }
  return finish();
}
