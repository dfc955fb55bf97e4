// Eight kinds of kernel, for what -fhipshot-check costs.
//
// Usage: checked [memory]
// Prints "name us", the median CPU time of a launch. With "memory", it prints
// the peak resident KiB of a run over 256 MiB that kernels wrote, which is the
// most that the checks can add. Exits with 1 on a wrong result.
#include "measure.h"

#include <ctime>
#include <sys/resource.h>

constexpr int Threads = 256, Tile = 16, Side = 1024, Count = Side * Side;
constexpr int ProductSide = 256, Bodies = 2048, RowLength = 8;

__device__ int globalIndex() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void fill(float *Out, float Value) { Out[globalIndex()] = Value; }

__global__ void scatterIndices(int *Out) {
  Out[globalIndex()] = globalIndex() * 7919u % Count;
}

__global__ void triad(const float *A, const float *B, float *Out) {
  Out[globalIndex()] = A[globalIndex()] + 2 * B[globalIndex()];
}

__global__ void stencil(const float *In, float *Out) {
  const int I = globalIndex(), X = I % Side, Y = I / Side;
  if (X > 0 && X < Side - 1 && Y > 0 && Y < Side - 1)
    Out[I] = In[I - 1] + In[I + 1] + In[I - Side] + In[I + Side];
}

__global__ void sparseProduct(const float *Values, const int *Columns,
                              const float *In, float *Out) {
  float Sum = 0;
  for (int I = globalIndex() * RowLength, End = I + RowLength; I < End; ++I)
    Sum += Values[I] * In[Columns[I]];
  Out[globalIndex()] = Sum;
}

__global__ void forces(const float *Places, float *Out) {
  float Sum = 0;
  for (int Other = 0; Other < Bodies; ++Other) {
    const float Distance = Places[Other] - Places[globalIndex()];
    Sum += rsqrtf(Distance * Distance + 1);
  }
  Out[globalIndex()] = Sum;
}

__global__ void transpose(const float *In, float *Out) {
  __shared__ float Cells[Tile][Tile + 1];
  const int X = threadIdx.x, Y = threadIdx.y;
  Cells[Y][X] = In[(blockIdx.y * Tile + Y) * Side + blockIdx.x * Tile + X];
  __syncthreads();
  Out[(blockIdx.x * Tile + Y) * Side + blockIdx.y * Tile + X] = Cells[X][Y];
}

__global__ void reduce(const float *In, float *Out) {
  __shared__ float Sums[Threads];
  Sums[threadIdx.x] = In[globalIndex()];
  for (unsigned Half = Threads / 2; Half; Half /= 2) {
    __syncthreads();
    if (threadIdx.x < Half)
      Sums[threadIdx.x] += Sums[threadIdx.x + Half];
  }
  if (threadIdx.x == 0)
    Out[blockIdx.x] = Sums[0];
}

__global__ void histogram(const int *In, float *Out) {
  __shared__ unsigned Bins[Threads];
  Bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&Bins[In[globalIndex()] % Threads], 1u);
  __syncthreads();
  Out[globalIndex()] = Bins[threadIdx.x];
}

__global__ void tiledProduct(const float *A, const float *B, float *Out) {
  __shared__ float TileA[Tile][Tile], TileB[Tile][Tile];
  const int X = threadIdx.x, Y = threadIdx.y;
  const int Row = blockIdx.y * Tile + Y, Column = blockIdx.x * Tile + X;
  float Sum = 0;
  for (int Start = 0; Start < ProductSide; Start += Tile) {
    TileA[Y][X] = A[Row * ProductSide + Start + X];
    TileB[Y][X] = B[(Start + Y) * ProductSide + Column];
    __syncthreads();
    for (int K = 0; K < Tile; ++K)
      Sum += TileA[Y][K] * TileB[K][X];
    __syncthreads();
  }
  Out[Row * ProductSide + Column] = Sum;
}

template <class T> static T *allocate(size_t Elements) {
  T *Result = nullptr;
  HIP_OK(hipMalloc(&Result, Elements * sizeof(T)));
  return Result;
}

static float *ones(size_t Elements) {
  float *Result = allocate<float>(Elements);
  fill<<<Elements / Threads, Threads>>>(Result, 1);
  return Result;
}

static void expectAt(const float *Address, float Wanted) {
  float Value = 0;
  HIP_OK(hipMemcpy(&Value, Address, sizeof Value, hipMemcpyDeviceToHost));
  EXPECT(std::abs(Value - Wanted) <= Wanted / 1000);
}

static void measureTimes() {
  float *A = ones(Count), *B = ones(Count), *Out = allocate<float>(Count);
  int *Indices = allocate<int>(Count);
  constexpr int Blocks = Count / Threads;
  scatterIndices<<<Blocks, Threads>>>(Indices);
  auto Measure = [&](const char *Name, float Wanted, auto Launch) {
    std::vector<double> Times(8);
    for (double &Time : Times) {
      const std::clock_t Start = std::clock();
      Launch();
      HIP_OK(hipDeviceSynchronize());
      Time = (std::clock() - Start) * 1e6 / CLOCKS_PER_SEC;
    }
    expectAt(Out + Side + 1, Wanted);
    std::printf("%s %.0f\n", Name, medianOf(Times));
  };
  const dim3 Square(Tile, Tile);
  Measure("triad", 3, [&] { triad<<<Blocks, Threads>>>(A, B, Out); });
  Measure("stencil", 4, [&] { stencil<<<Blocks, Threads>>>(A, Out); });
  Measure("sparse_product", RowLength, [&] {
    sparseProduct<<<Blocks / RowLength, Threads>>>(A, Indices, B, Out);
  });
  Measure("forces", Bodies,
          [&] { forces<<<Bodies / Threads, Threads>>>(A, Out); });
  Measure("transpose", 1, [&] {
    transpose<<<dim3(Side / Tile, Side / Tile), Square>>>(A, Out);
  });
  Measure("reduce", Threads, [&] { reduce<<<Blocks, Threads>>>(A, Out); });
  Measure("histogram", 1,
          [&] { histogram<<<Blocks, Threads>>>(Indices, Out); });
  Measure("tiled_product", ProductSide, [&] {
    constexpr int Tiles = ProductSide / Tile;
    tiledProduct<<<dim3(Tiles, Tiles), Square>>>(A, B, Out);
  });
}

static void measureMemory() {
  constexpr size_t Elements = size_t{32} << 20;
  float *In = ones(Elements), *Out = allocate<float>(Elements);
  triad<<<Elements / Threads, Threads>>>(In, In, Out);
  expectAt(Out + Elements - 1, 3);
  rusage Usage;
  getrusage(RUSAGE_SELF, &Usage);
  std::printf("resident_kib %ld\n", Usage.ru_maxrss);
}

int main(int Words, char **) {
  Words > 1 ? measureMemory() : measureTimes();
  return failures != 0;
}
