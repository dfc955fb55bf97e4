// Lanes that stay in a short loop begin its second turn only after those that
// leave it have ended the first, even where the optimiser could tell which
// leave.
#include "check.h"

__global__ void turns(unsigned *out, unsigned leaving) {
  __shared__ unsigned cells[33];
  unsigned lane = threadIdx.x;
  cells[lane + 1] = 0;
#pragma unroll
  for (int turn = 0; turn < 2; ++turn) {
    cells[lane] = cells[lane + 1] + 1;
    if (lane % 2 == leaving)
      cells[lane] = cells[lane ^ 2] + 100;
    if (lane % 2 == leaving)
      break;
  }
  out[lane] = cells[lane];
}

int main() {
  DeviceArray<unsigned> out(32);
  turns<<<1, 32>>>(out.get(), 1);
  Values want(32);
  for (unsigned lane = 0; lane < 32; ++lane)
    want[lane] = lane % 2 ? 101 : 102;
  expectEqual("turns", out.read(), want);
  return finish();
}
