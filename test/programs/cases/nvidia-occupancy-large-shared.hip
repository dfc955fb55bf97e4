// A launch gets more than 48 KiB of dynamic shared memory without asking, so
// the occupancy calls must count on that before the first launch too.
#include "check.h"

__global__ void tile(unsigned *out) {
  extern __shared__ unsigned words[];
  words[16000 + threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = words[16000 + (threadIdx.x ^ 1)];
}

int main() {
  constexpr size_t Bytes = 64 << 10;
  DeviceArray<unsigned> out(64);
  int before = -1, after = -1, grid = -1, block = -1;
  HIP_OK(
      hipOccupancyMaxActiveBlocksPerMultiprocessor(&before, tile, 64, Bytes));
  HIP_OK(hipOccupancyMaxPotentialBlockSize(&grid, &block, tile, Bytes, 0));
  tile<<<1, 64, Bytes>>>(out.get());
  EXPECT(out.read()[0] == 1);
  HIP_OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&after, tile, 64, Bytes));
  std::printf("blocks before %d, after %d; suggested %d x %d\n", before, after,
              grid, block);
  EXPECT(before == after && grid > 0 && block > 0);
  return finish();
}
