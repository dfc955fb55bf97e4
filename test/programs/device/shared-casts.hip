// Shared arrays of words hold wider values, whatever lies before them.
// LEVELS: 3
#include "on-device.h"

__global__ void exchange(double2 *Out) {
  __shared__ int Flag;
  __shared__ double Fixed[2 * 32];
  extern __shared__ unsigned Dynamic[];
  auto *First = reinterpret_cast<double2 *>(Fixed);
  auto *Second = reinterpret_cast<double2 *>(Dynamic);
  if (threadIdx.x == 0)
    Flag = int(blockDim.x) - 1;
  First[threadIdx.x] = {double(threadIdx.x), 1};
  Second[threadIdx.x] = {2, double(threadIdx.x)};
  __syncthreads();
  Out[threadIdx.x] = First[threadIdx.x ^ Flag] + Second[threadIdx.x ^ 1];
}

int main() {
  DeviceArray<double2> Out(32);
  exchange<<<1, 32, 32 * sizeof(double2)>>>(Out.get());
  std::vector<double2> Got = Out.read();
  for (unsigned Lane = 0; Lane != 32; ++Lane)
    EXPECT(Got[Lane] == double2((Lane ^ 31) + 2, (Lane ^ 1) + 1));
  return finish();
}
