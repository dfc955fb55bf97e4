// The host memory that <hipshot/bench.h> takes to time a kernel with two inputs
// of 16 KiB.
//
// Usage: rotation-memory BLOCKS
// Prints "heap_bytes N": how far the C heap, which also serves operator new and
// the drivers, grew at most while the rotation existed. Device memory is not
// counted, although the CPU device takes it from that heap.
#include "../../programs/cases/check.h"

#include <hipshot/bench.h>

#include <malloc.h>

constexpr int Count = 4096, Block = 256;

__global__ void add(const unsigned *a, const unsigned *b, unsigned *out) {
  const int i = blockIdx.x * Block + threadIdx.x;
  out[i] = a[i] + b[i];
}

static size_t heapBytes() { return mallinfo2().uordblks; }

static size_t peakHeapGrowth(size_t blocks) {
  const Values ones(Count, 1), twos(Count, 2);
  const size_t before = heapBytes();
  size_t peak = before;
  hipshot::bench::Options options;
  options.blocks = blocks;
  options.launchesPerSample = 1;
  options.samples = 101;
  hipshot::bench::Rotation rotation(options);
  const auto a = rotation.input(ones), b = rotation.input(twos);
  const auto out = rotation.output<unsigned>(Count);
  HIP_OK(rotation
             .measure([&](auto block) {
               peak = std::max(peak, heapBytes());
               add<<<Count / Block, Block>>>(block[a], block[b], block[out]);
             })
             .error);
  expectEqual("sums", rotation.read(out), Values(Count, 3));
  return peak - before;
}

int main(int argc, char **argv) {
  if (argc != 2 || std::atoi(argv[1]) < 2) {
    std::fprintf(stderr, "usage: rotation-memory BLOCKS\n");
    return 2;
  }
  // The CPU device's buffers, of 32 KiB or more, then lie outside the count.
  mallopt(M_MMAP_THRESHOLD, 24 << 10);
  peakHeapGrowth(2); // Loads the kernel.
  std::printf("heap_bytes %zu\n", peakHeapGrowth(std::atoi(argv[1])));
  return finish();
}
