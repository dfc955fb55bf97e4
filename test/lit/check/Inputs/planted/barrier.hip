// Only some of the block reaches a barrier. The rest goes on working.
#include <hip/hip_runtime.h>

__global__ void rotate(int *out, int count) {
  __shared__ int tile[64];
  int t = threadIdx.x, value = -1;
  if (t < count) {
    tile[t] = t;
    __syncthreads(); // BUG
    value = tile[(t + 1) % count];
  }
  out[t] = value;
}

int main() {
  int *out;
  (void)hipMalloc(&out, 64 * sizeof(int));
  rotate<<<1, 64>>>(out, 48);
  (void)hipDeviceSynchronize();
}
