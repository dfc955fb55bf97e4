// The heap, arguments that a thread changes, and the largest blocks.
// RUN: %compile -O3 %s -o %t && %on_pocl %t && %on_pocl %asan %t && %on_intel %t
#include "check.h"

// In all, this allocates far more than the heap holds.
__global__ void churn(unsigned *out) {
  unsigned t = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
  for (unsigned round = 0; round < 50; ++round) {
    unsigned count = (t + round) % 90 + 1;
    auto *cells = new unsigned[count];
    for (unsigned i = 0; i < count; ++i)
      cells[i] = t;
    __syncthreads();
    sum += cells[t % count] == t;
    delete[] cells;
  }
  out[t] = sum;
}

__global__ void allocate(void **out, size_t size) { *out = malloc(size); }

struct Cells {
  unsigned values[8];
};

__global__ void change(Cells cells, unsigned *out) {
  cells.values[threadIdx.x % 8] += threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = cells.values[out[threadIdx.x]];
}

// 16 MiB of local variables live across the barrier. Intel's driver cannot run
// so large a block of this kernel, and must say so beforehand.
__global__ void large(unsigned *out) {
  extern __shared__ unsigned cells[];
  unsigned own[4096];
  for (unsigned i = 0; i < 4096; ++i)
    own[i] = i + threadIdx.x;
  cells[threadIdx.x * 16 + 15] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = own[cells[(blockDim.x - 1 - threadIdx.x) * 16 + 15]];
}

int main() {
  HIP_OK(hipDeviceSetLimit(hipLimitMallocHeapSize, 1 << 20));
  DeviceArray<unsigned> sums(512);
  churn<<<8, 64>>>(sums.get());
  expectEqual("heap", sums.read(), Values(512, 50));
  DeviceArray<void *> pointer(1);
  allocate<<<1, 1>>>(pointer.get(), 1 << 20);
  EXPECT(pointer.read()[0] == nullptr);

  DeviceArray<unsigned> seen(Values{1, 1, 1, 3});
  change<<<1, 4>>>(Cells{{10, 20, 30, 40}}, seen.get());
  expectEqual("own copies", seen.read(), Values{20, 21, 20, 43});

  hipFuncAttributes limits;
  HIP_OK(hipFuncGetAttributes(&limits, reinterpret_cast<const void *>(large)));
  unsigned threads = limits.maxThreadsPerBlock;
  EXPECT(threads == 1024 || std::getenv("HIPSHOT_OPENCL_DRIVER"));
  DeviceArray<unsigned> out(threads);
  large<<<1, threads, 64 << 10>>>(out.get());
  expectEqual("large block", out.read(), Values(threads, threads - 1));
  return finish();
}
