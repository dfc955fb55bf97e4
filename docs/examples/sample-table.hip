// Draws from a loaded die by looking random numbers up in a cumulative table.
// Nothing here says __restrict__: compile with -Rpass=hipshot-tables to see
// Hipshot find the table.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <vector>

constexpr int Faces = 6, Rolls = 1 << 16, Block = 256;

__host__ __device__ int roll(const float *Cumulative, unsigned Counter) {
  float Uniform = (Counter * 2654435769u >> 8) * 0x1p-24f;
  int Face = 0;
  while (Face < Faces - 1 && Uniform >= Cumulative[Face])
    ++Face;
  return Face;
}

__global__ void rollAll(const float *Cumulative, int *Results) {
  for (int I = threadIdx.x; I < Rolls; I += Block)
    Results[I] = roll(Cumulative, I);
}

int main() {
  const float Cumulative[Faces] = {0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 1};
  float *Table;
  int *Results;
  std::vector<int> Rolled(Rolls, -1);
  if (hipMalloc(&Table, sizeof Cumulative) != hipSuccess ||
      hipMalloc(&Results, Rolls * sizeof(int)) != hipSuccess ||
      hipMemcpy(Table, Cumulative, sizeof Cumulative, hipMemcpyHostToDevice) !=
          hipSuccess)
    return 1;
  rollAll<<<1, Block>>>(Table, Results);
  if (hipMemcpy(Rolled.data(), Results, Rolls * sizeof(int),
                hipMemcpyDeviceToHost) != hipSuccess)
    return 1;

  int Counts[Faces] = {};
  for (int I = 0; I < Rolls; ++I) {
    if (Rolled[I] != roll(Cumulative, I)) {
      std::printf("FAIL: roll %d differs from the host's\n", I);
      return 1;
    }
    ++Counts[Rolled[I]];
  }
  for (int Face = 0; Face < Faces; ++Face)
    std::printf("face %d: %4.1f%%\n", Face + 1, 100.0 * Counts[Face] / Rolls);
  std::printf("PASS: %d rolls match the host's\n", Rolls);
}
