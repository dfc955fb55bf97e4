// The last thread writes past one shared array, into the next.
#include <hip/hip_runtime.h>

__global__ void shift(int *out) {
  __shared__ int first[64], second[64];
  int t = threadIdx.x;
  first[t] = second[t] = 0;
  __syncthreads();
  first[t + 1] = t; // BUG
  __syncthreads();
  out[t] = first[63 - t] + second[63 - t];
}

int main() {
  int *out;
  (void)hipMalloc(&out, 64 * sizeof(int));
  shift<<<1, 64>>>(out);
  (void)hipDeviceSynchronize();
}
