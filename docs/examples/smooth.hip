// Has a bug, which docs/debugging.md finds with -fhipshot-check.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <vector>

__device__ float meanAround(const float *Values, int Index) {
  return (Values[Index - 1] + Values[Index] + Values[Index + 1]) / 3;
}

__global__ void smooth(const float *In, float *Out, int Count) {
  int Index = blockIdx.x * blockDim.x + threadIdx.x;
  if (Index > 0 && Index < Count)
    Out[Index] = meanAround(In, Index);
}

int main() {
  std::vector<float> Values(1000, 3);
  const size_t Bytes = Values.size() * sizeof(float);
  float *In = nullptr, *Out = nullptr;
  if (hipMalloc(&In, Bytes) || hipMalloc(&Out, Bytes) ||
      hipMemcpy(In, Values.data(), Bytes, hipMemcpyHostToDevice))
    return 1;
  smooth<<<4, 256>>>(In, Out, 1000);
  std::puts(hipGetErrorName(hipDeviceSynchronize()));
}
