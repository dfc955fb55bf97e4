// The fill counts elements, not bytes, so nothing wrote most of the input.
#include <hip/hip_runtime.h>

__global__ void twice(int *out, const int *in) {
  out[threadIdx.x] = 2 * in[threadIdx.x]; // BUG
}

int main() {
  int *in, *out;
  (void)hipMalloc(&in, 64 * sizeof(int));
  (void)hipMalloc(&out, 64 * sizeof(int));
  (void)hipMemset(in, 0, 64);
  twice<<<1, 64>>>(out, in);
  (void)hipDeviceSynchronize();
}
