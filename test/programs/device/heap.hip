// Device code allocates with malloc and new, and a later kernel frees.
// LEVELS: 3
// MAY-REFUSE: spirv64
#include "on-device.h"

__device__ int *Lists[64];

int main() {
  checkOnDevice(1, 64, [] __device__ {
    Lists[threadIdx.x] = new int[3]{1, 2, int(threadIdx.x)};
  });
  checkOnDevice(1, 64, [] __device__ {
    CHECK(Lists[threadIdx.x][2] == int(threadIdx.x));
    delete[] Lists[threadIdx.x];
    void *Bytes = opaque(malloc(100));
    CHECK(Bytes != nullptr);
    free(Bytes);
  });
  return finish();
}
