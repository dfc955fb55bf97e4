// Each thread keeps its own array across a barrier, even one that it then
// reaches only through a pointer from before.
#include "../cases/check.h"

constexpr unsigned Threads = 64, Length = 7;

__global__ void keepArray(const unsigned *In, unsigned *Out) {
  __shared__ unsigned Shared[Threads];
  unsigned Thread = threadIdx.x, Own[Length];
  for (unsigned Index = 0; Index < Length; ++Index)
    Own[Index] = Index;
  unsigned *Mine = &Own[Thread % Length];
  *Mine += Own[In[Thread] % Length] + Thread;
  Own[In[0] % Length] += 100;
  Shared[Thread] = Thread;
  __syncthreads();
  Out[Thread] = *Mine + Shared[Threads - 1 - Thread];
}

int main() {
  Values In = sampleValues(Threads, 1), Want(Threads);
  for (unsigned Thread = 0; Thread < Threads; ++Thread)
    Want[Thread] = Thread % Length + In[Thread] % Length + Threads - 1 +
                   (In[0] % Length == Thread % Length ? 100 : 0);
  DeviceArray<unsigned> Source(In), Out(Threads);
  keepArray<<<1, Threads>>>(Source.get(), Out.get());
  expectEqual("kept", Out.read(), Want);
  return finish();
}
