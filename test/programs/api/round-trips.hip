// However a wait after a launch is done, the kernel has finished when it ends,
// and every stream is then idle.
// LEVELS: 0
#include "../cases/check.h"

__global__ void set(int *Word, int Value) { *Word = Value; }

int main() {
  int *Pinned, *Managed;
  hipStream_t Streams[3] = {};
  hipEvent_t Marker;
  HIP_OK(hipHostMalloc(&Pinned, sizeof(int)));
  HIP_OK(hipMallocManaged(&Managed, sizeof(int)));
  HIP_OK(hipStreamCreate(&Streams[1]));
  HIP_OK(hipStreamCreateWithFlags(&Streams[2], hipStreamNonBlocking));
  HIP_OK(hipEventCreate(&Marker));
  for (int Trip = 0; Trip != 1800; ++Trip) {
    hipStream_t Stream = Streams[Trip / 100 % 3];
    int *Word = Trip < 1500 ? Pinned : Managed;
    set<<<1, 1, 0, Stream>>>(Word, Trip);
    if (Trip % 47 == 0)
      HIP_OK(hipEventRecord(Marker, Stream));
    HIP_OK(Trip / 300 % 2 ? hipDeviceSynchronize()
                          : hipStreamSynchronize(Stream));
    EXPECT(*Word == Trip);
    if (Trip % 5 < 3)
      HIP_OK(hipStreamQuery(Streams[Trip % 5]));
    HIP_OK(hipEventQuery(Marker));
  }
  return finish();
}
