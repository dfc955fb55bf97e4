// Blurs a ring of samples. The launch site shows the block and the radius, and
// a profile adds the ring's length: compile with -Rpass=hipshot-specialize.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <string>
#include <vector>

/// Each sample becomes the mean of those within Radius of it.
__global__ void blur(const int *In, int *Out, int Length, int Radius) {
  int At = blockIdx.x * blockDim.x + threadIdx.x;
  if (At >= Length)
    return;
  int Sum = 0;
  for (int Step = -Radius; Step <= Radius; ++Step)
    Sum += In[(At + Step + Length) % Length];
  Out[At] = Sum / (2 * Radius + 1);
}

int main(int Count, char **Arguments) {
  int Length = Count > 1 ? std::stoi(Arguments[1]) : 4096;
  int Radius = 3, Block = 128;
  if (Length < 2 * Radius + 1)
    return std::puts("the ring is too short"), 1;

  std::vector<int> Samples(Length);
  Samples[0] = 700;
  size_t Bytes = Length * sizeof(int);
  int *In, *Out;
  if (hipMalloc(&In, Bytes) != hipSuccess ||
      hipMalloc(&Out, Bytes) != hipSuccess ||
      hipMemcpy(In, Samples.data(), Bytes, hipMemcpyHostToDevice) != hipSuccess)
    return 1;
  blur<<<(Length + Block - 1) / Block, Block>>>(In, Out, Length, Radius);
  if (hipMemcpy(Samples.data(), Out, Bytes, hipMemcpyDeviceToHost) !=
      hipSuccess)
    return 1;
  std::printf("%d %d\n", Samples[Length - Radius], Samples[Radius + 1]);
}
