// A tiled matrix product with the user's own __restrict__ and barriers, which
// is where Hipshot weakens __restrict__.
//
// Usage: tiled-product [size, a multiple of 16]
// Prints "name median_us", and exits with 1 on a wrong result.
#include "../../programs/cases/check.h"

#include <algorithm>

constexpr int Tile = 16;

__global__ void multiply(const float *__restrict__ A,
                         const float *__restrict__ B, float *__restrict__ C,
                         int Size) {
  __shared__ float TileA[Tile][Tile], TileB[Tile][Tile];
  int X = threadIdx.x, Y = threadIdx.y;
  int Row = blockIdx.y * Tile + Y, Column = blockIdx.x * Tile + X;
  float Sum = 0;
  for (int Start = 0; Start < Size; Start += Tile) {
    TileA[Y][X] = A[Row * Size + Start + X];
    TileB[Y][X] = B[(Start + Y) * Size + Column];
    __syncthreads();
    for (int K = 0; K < Tile; ++K)
      Sum += TileA[Y][K] * TileB[K][X];
    __syncthreads();
  }
  C[Row * Size + Column] = Sum;
}

static float medianMicroseconds(const float *A, const float *B, float *C,
                                int Size) {
  hipEvent_t Start, Stop;
  HIP_OK(hipEventCreate(&Start));
  HIP_OK(hipEventCreate(&Stop));
  std::vector<float> Times(21);
  for (float &Time : Times) {
    HIP_OK(hipEventRecord(Start, nullptr));
    multiply<<<dim3(Size / Tile, Size / Tile), dim3(Tile, Tile)>>>(A, B, C,
                                                                   Size);
    HIP_OK(hipEventRecord(Stop, nullptr));
    HIP_OK(hipEventSynchronize(Stop));
    HIP_OK(hipEventElapsedTime(&Time, Start, Stop));
  }
  std::sort(Times.begin(), Times.end());
  return Times[Times.size() / 2] * 1000;
}

int main(int Count, char **Arguments) {
  const int Size = Count > 1 ? std::atoi(Arguments[1]) : 2048;
  const size_t Cells = size_t(Size) * Size;
  // Small integers, so that every sum is exact.
  std::vector<float> Inputs;
  for (unsigned Value : sampleValues(2 * Cells, 1))
    Inputs.push_back(Value % 8);
  DeviceArray<float> Separate(Inputs), Product(Cells), Pool(3 * Cells);
  HIP_OK(hipMemcpy(Pool.get(), Separate.get(), Separate.bytes(),
                   hipMemcpyDeviceToDevice));

  std::printf("separate_allocations %.1f\n",
              medianMicroseconds(Separate.get(), Separate.get() + Cells,
                                 Product.get(), Size));
  // The guard cannot tell the parts of one allocation apart.
  std::printf("one_allocation %.1f\n",
              medianMicroseconds(Pool.get(), Pool.get() + Cells,
                                 Pool.get() + 2 * Cells, Size));

  std::vector<float> Got = Product.read(), Pooled = Pool.read();
  EXPECT(std::equal(Got.begin(), Got.end(), Pooled.begin() + 2 * Cells));
  for (size_t Cell = 0; Cell < Cells; Cell += 1009) {
    float Sum = 0;
    for (size_t K = 0; K < size_t(Size); ++K)
      Sum += Inputs[Cell / Size * Size + K] *
             Inputs[Cells + K * Size + Cell % Size];
    EXPECT(Got[Cell] == Sum);
  }
  return failures != 0;
}
