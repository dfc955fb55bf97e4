// Threads past the end of the data pass a value that they never set to a
// collective function. Their bounds checks must stay.
// LEVELS: 3
#include "../cases/check.h"

__device__ __noinline__ unsigned firstThreadsValue(unsigned Value) {
  __shared__ unsigned Cells[64];
  Cells[threadIdx.x] = Value;
  __syncthreads();
  return Cells[0];
}

__global__ void spread(unsigned *Data, unsigned Count) {
  unsigned Value;
  if (threadIdx.x < Count)
    Value = Data[threadIdx.x];
  Value = firstThreadsValue(Value);
  if (threadIdx.x < Count)
    Data[threadIdx.x] = Value;
}

int main() {
  Values Want = sampleValues(64, 1);
  DeviceArray<unsigned> Data(Want);
  spread<<<1, 64>>>(Data.get(), 20);
  std::fill_n(Want.begin(), 20, Want[0]);
  expectEqual("spread", Data.read(), Want);
  return finish();
}
