// A kernel that writes a little before or past its memory harms neither the
// runtime nor the C heap.
// RUN: %compile -O3 %s -o %t
// RUN: %on_pocl %t | FileCheck %s
// RUN: %on_pocl %asan %t | FileCheck %s
#include "check.h"

constexpr int Beyond = 500;
__device__ long variable[4];

__global__ void scribble(long *cells, long count) {
  cells[-1L - threadIdx.x] = cells[count + threadIdx.x] = -1;
}

// CHECK: still printing
// CHECK-NEXT: still printing
// CHECK-NEXT: PASS
__global__ void useServices(unsigned *out) {
  printf("still printing\n");
  auto *cell = new unsigned(7);
  *out = *static_cast<volatile unsigned *>(cell);
  delete cell;
}

static void expectServices() {
  DeviceArray<unsigned> out(1);
  useServices<<<1, 1>>>(out.get());
  expectEqual("the heap", out.read(), Values{7});
}

int main() {
  expectServices();
  std::vector<Values> ofHost;
  std::vector<long *> blocks;
  for (long count = 1; count < 20'000'000; count = count * 3 + 1) {
    ofHost.emplace_back(count % 1000 + 1, 5);
    long *device, *managed;
    HIP_OK(hipMalloc(&device, count * sizeof(long)));
    HIP_OK(hipMallocManaged(&managed, count * sizeof(long)));
    for (long *cells : {device, managed}) {
      scribble<<<1, Beyond>>>(cells, count);
      blocks.push_back(cells);
    }
  }
  long *cells;
  HIP_OK(hipGetSymbolAddress(reinterpret_cast<void **>(&cells), variable));
  // What lies before it is the program's own constants.
  scribble<<<1, Beyond>>>(cells + Beyond, 4 - Beyond);
  HIP_OK(hipDeviceSynchronize());

  for (long *each : blocks)
    HIP_OK(hipFree(each));
  for (const Values &each : ofHost)
    expectEqual("the host's memory", each, Values(each.size(), 5));
  expectServices();
  return finish();
}
