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

struct Quad {
  unsigned Words[4];
};

/// The lanes meet in the copy, so its address is chosen before a barrier.
__global__ void copyInBranch(unsigned *Out) {
  __shared__ Quad Quads[Threads];
  unsigned Thread = threadIdx.x;
  Quads[Thread] = {{0, 1, 2, Thread}};
  __syncthreads();
  if (Thread < 32)
    Quads[Thread] = Quads[Thread ^ 2];
  __syncthreads();
  Out[Thread] = Quads[Thread].Words[3];
}

int main() {
  Values In = sampleValues(Threads, 1), Want(Threads);
  for (unsigned Thread = 0; Thread < Threads; ++Thread)
    Want[Thread] = Thread % Length + In[Thread] % Length + Threads - 1 +
                   (In[0] % Length == Thread % Length ? 100 : 0);
  DeviceArray<unsigned> Source(In), Out(Threads);
  keepArray<<<1, Threads>>>(Source.get(), Out.get());
  expectEqual("kept", Out.read(), Want);

  for (unsigned Thread = 0; Thread < Threads; ++Thread)
    Want[Thread] = Thread < 32 ? Thread ^ 2 : Thread;
  copyInBranch<<<1, Threads>>>(Out.get());
  expectEqual("copied", Out.read(), Want);
  return finish();
}
