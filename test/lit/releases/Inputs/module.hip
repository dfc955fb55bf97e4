#include <hip/hip_runtime.h>

__device__ int Factor = 7;

extern "C" __global__ void scale(short Value, int *Out) {
  *Out = Value * Factor;
}
