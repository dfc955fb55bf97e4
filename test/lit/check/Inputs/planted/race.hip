// With no barrier, a thread reads what a thread of another wave writes.
#include <hip/hip_runtime.h>

__global__ void reverse(int *out) {
  __shared__ int tile[128];
  int t = threadIdx.x;
  tile[t] = 0;
  __syncthreads();
  tile[t] = t;
  out[t] = tile[127 - t]; // BUG
}

int main() {
  int *out;
  (void)hipMalloc(&out, 128 * sizeof(int));
  reverse<<<1, 128>>>(out);
  (void)hipDeviceSynchronize();
}
