#include <hip/hip_runtime.h>

__global__ void gather(float *out, const float *table, int count) {
  for (int i = 0; i < count; ++i)
    out[i] = table[0] + table[i];
}

int main() {}
