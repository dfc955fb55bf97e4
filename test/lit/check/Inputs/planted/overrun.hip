// The last thread writes one element past the end of an allocation.
#include <hip/hip_runtime.h>

__global__ void fill(int *out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= count)
    out[i] = i; // BUG
}

int main() {
  int *out;
  (void)hipMalloc(&out, 1000 * sizeof(int));
  fill<<<4, 256>>>(out, 1000);
  (void)hipDeviceSynchronize();
}
