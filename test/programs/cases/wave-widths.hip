// An address suggests a block eight threads wide, in which each thread has its
// own cells. In a wider one, a cell is one lane's in a turn and another's in
// the next, and lockstep orders the two.
#include "check.h"

constexpr unsigned Cells = 96, Turns = 3;

__global__ void stamp(unsigned *out) {
  __shared__ unsigned cells[Cells];
  unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  for (unsigned i = thread; i < Cells; i += 32)
    cells[i] = 1;
  __syncthreads();
  for (unsigned turn = 0; turn < Turns; ++turn) {
    unsigned &cell = cells[threadIdx.y * 24 + turn * 8 + threadIdx.x];
    cell = cell * 100 + thread;
  }
  __syncthreads();
  for (unsigned i = thread; i < Cells; i += 32)
    out[i] = cells[i];
}

int main() {
  for (unsigned width : {8U, 16U, 32U}) {
    DeviceArray<unsigned> out(Cells);
    stamp<<<1, dim3(width, 32 / width)>>>(out.get());
    Values want(Cells, 1);
    for (unsigned turn = 0; turn < Turns; ++turn) {
      for (unsigned thread = 0; thread < 32; ++thread) {
        unsigned &cell = want[thread / width * 24 + turn * 8 + thread % width];
        cell = cell * 100 + thread;
      }
    }
    expectEqual("width " + std::to_string(width), out.read(), want);
  }
  return finish();
}
