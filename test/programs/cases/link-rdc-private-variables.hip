// Under -fgpu-rdc, every kind of variable that belongs to one file is the same
// for the host and for kernels on either side of the host's first mention.
// FLAGS: -fgpu-rdc
#include "check.h"

namespace {
__device__ int hidden = -1;
struct Tag {};
} // namespace
static __constant__ int table[3];
static __device__ __attribute__((used)) int kept = -1;
static __managed__ int managed;
template <class T> __device__ int instance = -1;
static __device__ int target;
__device__ int *pointer = &target;

__device__ int fromCallee() { return table[2]; }

__global__ void before(Word *out) {
  echo(out, hidden, fromCallee(), kept, managed, instance<Tag>, *pointer);
}

void set() {
  const int values[] = {1, 2, 3, 4, 5, 6};
  HIP_OK(hipMemcpyToSymbol(HIP_SYMBOL(hidden), &values[0], sizeof(int)));
  HIP_OK(hipMemcpyToSymbol(HIP_SYMBOL(table), &values[1], sizeof(int),
                           2 * sizeof(int)));
  HIP_OK(hipMemcpyToSymbol(HIP_SYMBOL(kept), &values[2], sizeof(int)));
  managed = values[3];
  HIP_OK(hipMemcpyToSymbol(HIP_SYMBOL(instance<Tag>), &values[4], sizeof(int)));
  HIP_OK(hipMemcpyToSymbol(HIP_SYMBOL(target), &values[5], sizeof(int)));
}

__global__ void after(Word *out) {
  echo(out, hidden, table[2], kept, managed, instance<Tag>, target);
}

int main() {
  set();
  for (auto *kernel : {before, after})
    expectEcho(
        "variables", [&](Word *out) { kernel<<<1, 1>>>(out); }, 1, 2, 3, 4, 5,
        6);
  return finish();
}
