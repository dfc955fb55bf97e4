// The host memory that <hipshot/bench.h> takes to time a kernel with two inputs
// of 16 KiB.
//
// Usage: rotation-memory BLOCKS
// Prints "name value":
//   heap_bytes    the most that it held from operator new
//   resident_kib  the peak of the whole process, if the device's memory is not
//                 part of that
#include "../../programs/cases/check.h"

#include <hipshot/bench.h>

#include <malloc.h>
#include <sys/resource.h>

constexpr int Count = 4096, Block = 256;

static std::atomic<size_t> heapBytes, peakHeapBytes;

void *operator new(size_t bytes) {
  void *memory = std::malloc(bytes);
  if (!memory)
    throw std::bad_alloc();
  const size_t held = heapBytes += malloc_usable_size(memory);
  peakHeapBytes = std::max(peakHeapBytes.load(), held);
  return memory;
}

void operator delete(void *memory) noexcept {
  heapBytes -= malloc_usable_size(memory);
  std::free(memory);
}

__global__ void add(const unsigned *a, const unsigned *b, unsigned *out) {
  const int i = blockIdx.x * Block + threadIdx.x;
  out[i] = a[i] + b[i];
}

static size_t peakHeapGrowth(size_t blocks) {
  const Values ones(Count, 1), twos(Count, 2);
  const size_t before = peakHeapBytes = heapBytes.load();
  hipshot::bench::Options options;
  options.blocks = blocks;
  // How many launches are queued at once varies, and they take memory too.
  options.launchesPerSample = 1;
  hipshot::bench::Rotation rotation(options);
  const auto a = rotation.input(ones), b = rotation.input(twos);
  const auto out = rotation.output<unsigned>(Count);
  const hipshot::bench::Timing timing = rotation.measure([&](auto block) {
    add<<<Count / Block, Block>>>(block[a], block[b], block[out]);
  });
  const size_t growth = peakHeapBytes - before;
  HIP_OK(timing.error);
  expectEqual("sums", rotation.read(out), Values(Count, 3));
  return growth;
}

int main(int argc, char **argv) {
  if (argc != 2 || std::atoi(argv[1]) < 1) {
    std::fprintf(stderr, "usage: rotation-memory BLOCKS\n");
    return 2;
  }
  // The first runs load the kernel, and the runtime's table of handles takes a
  // page whenever an event lands at a new address. Each run has a new rotation.
  size_t least = SIZE_MAX;
  for (int run = 0; run < 4; ++run)
    least = std::min(least, peakHeapGrowth(std::atoi(argv[1])));
  std::printf("heap_bytes %zu\n", least);

  hipDeviceProp_t properties;
  HIP_OK(hipGetDeviceProperties(&properties, 0));
  if (rusage usage; !properties.integrated && !getrusage(RUSAGE_SELF, &usage))
    std::printf("resident_kib %ld\n", usage.ru_maxrss);
  return finish();
}
