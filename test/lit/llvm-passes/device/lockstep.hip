// Lanes meet where they may exchange values, and nowhere else.
// DEFINE: %{ir} = hipshot --offload-device-only -fno-hipshot-tables -S -emit-llvm %s -o -
// RUN: %{ir} --offload-arch=sm_90 | FileCheck %s --check-prefixes=CHECK,NVIDIA \
// RUN:   -DMEET=llvm.nvvm.bar.warp.sync
// RUN: %{ir} --offload-arch=spirv64 | FileCheck %s --check-prefixes=CHECK,SPIRV \
// RUN:   -DMEET=__hipshot_warp_barrier

#include <hip/hip_runtime.h>

#define KERNEL extern "C" __global__ void

// CHECK-LABEL: @readsNeighbour(
// CHECK:       store i32
// CHECK:       call {{.*}}[[MEET]]
// CHECK:       load i32
KERNEL readsNeighbour(int *Out) {
  __shared__ int Cells[256];
  Cells[threadIdx.x] = Out[threadIdx.x];
  Out[threadIdx.x] = Cells[threadIdx.x ^ 1];
}

// Every lane must read before any writes.
// CHECK-LABEL: @shiftsInPlace(
// CHECK:       load i32
// CHECK:       call {{.*}}[[MEET]]
// CHECK:       store i32
KERNEL shiftsInPlace() {
  extern __shared__ int Row[];
  Row[threadIdx.x] = Row[threadIdx.x + 1];
}

__device__ __noinline__ int readCell(const int *Cells, unsigned Index) {
  return Cells[Index];
}

// CHECK-LABEL: @throughCallee(
// CHECK:       store i32
// CHECK:       call {{.*}}[[MEET]]
KERNEL throughCallee(int *Out) {
  __shared__ int Cells[256];
  Cells[threadIdx.x] = Out[threadIdx.x];
  Out[threadIdx.x] = readCell(Cells, 0);
}

// A barrier already orders the accesses.
// CHECK-LABEL: @behindBarrier(
// CHECK-NOT:   call {{.*}}[[MEET]]
// CHECK:       ret void
KERNEL behindBarrier(int *Out) {
  __shared__ int Cells[256];
  Cells[threadIdx.x] = Out[threadIdx.x];
  __syncthreads();
  Out[threadIdx.x] = Cells[threadIdx.x ^ 1];
}

// The lanes that write the lower half read only the upper one.
// CHECK-LABEL: @halves(
// CHECK-NOT:   call {{.*}}[[MEET]]
// CHECK:       ret void
KERNEL halves(int *Out) {
  __shared__ int Cells[256];
  Cells[threadIdx.x] = Out[threadIdx.x];
  for (unsigned Half = blockDim.x / 2; Half != 0; Half /= 2) {
    __syncthreads();
    if (threadIdx.x < Half)
      Cells[threadIdx.x] += Cells[threadIdx.x + Half];
  }
  __syncthreads();
  Out[threadIdx.x] = Cells[0];
}

// A stride of 0 would make the lanes collide, but lies outside the array.
// CHECK-LABEL: @sweepsDown(
// CHECK-NOT:   call {{.*}}[[MEET]]
// CHECK:       ret void
KERNEL sweepsDown(int Count) {
  extern __shared__ int Tree[];
  int Thread = threadIdx.x;
  for (int Offset = 256, Width = 1; Width < Count; Width *= 2) {
    Offset >>= 1;
    __syncthreads();
    if (Thread < Width) {
      int Left = Offset * (2 * Thread + 1) - 1, Kept = Tree[Left];
      Tree[Left] = Tree[Left + Offset];
      Tree[Left + Offset] += Kept;
    }
  }
}

// Each cell of the matrix has one thread, whatever the block and the matrix.
// CHECK-LABEL: @fillsMatrix(
// CHECK-NOT:   call {{.*}}[[MEET]]
// CHECK:       ret void
KERNEL fillsMatrix(const int *In, int Height, int Width) {
  extern __shared__ int Matrix[];
  for (int Y = threadIdx.y; Y < Height; Y += blockDim.y)
    for (int X = threadIdx.x; X < Width; X += blockDim.x)
      Matrix[Y * Width + X] += In[X];
}

// CHECK-LABEL: @fillsPaddedWindow(
// CHECK-NOT:   call {{.*}}[[MEET]]
// CHECK:       ret void
KERNEL fillsPaddedWindow(const int *In, int Height, float Scale) {
  extern __shared__ int Matrix[];
  int Left = floorf(blockIdx.x * Scale), Right = ceilf(blockIdx.y * Scale);
  for (int Y = threadIdx.y; Y < Height; Y += blockDim.y)
    for (int X = threadIdx.x; X < Right - Left; X += blockDim.x)
      Matrix[Y * (Right - Left + 1) + X] += In[X];
}

// The end of one row is the start of the next.
// CHECK-LABEL: @fillsOverlappingRows(
// CHECK:       call {{.*}}[[MEET]]
KERNEL fillsOverlappingRows(const int *In, int Height, int Width) {
  extern __shared__ int Matrix[];
  for (int Y = threadIdx.y; Y < Height; Y += blockDim.y)
    for (int X = threadIdx.x; X <= Width; X += blockDim.x)
      Matrix[Y * Width + X] += In[X];
}

// The block may be wider than the step.
// CHECK-LABEL: @fillsByOtherStep(
// CHECK:       call {{.*}}[[MEET]]
KERNEL fillsByOtherStep(const int *In, int Height, int Width) {
  extern __shared__ int Matrix[];
  for (int Y = threadIdx.y; Y < Height; Y += blockDim.y)
    for (int X = threadIdx.x; X < Width; X += blockDim.y)
      Matrix[Y * Width + X] += In[X];
}

// Whatever is added to the address of a thread's own row stays in that row.
// CHECK-LABEL: @keepsStack(
// CHECK-NOT:   call {{.*}}[[MEET]]
// CHECK:       ret void
KERNEL keepsStack(int *Out) {
  __shared__ int Stacks[64][10];
  int *Top = Stacks[threadIdx.x] + Out[0];
  Top[Out[threadIdx.x]] = 1;
  Out[threadIdx.x] = Top[-1];
}

// A pointer to the whole row may step to the next.
// CHECK-LABEL: @stepsOverRows(
// CHECK:       call {{.*}}[[MEET]]
KERNEL stepsOverRows(int *Out) {
  __shared__ int Stacks[64][10];
  int (*Row)[10] = &Stacks[threadIdx.x];
  (*Row)[0] = 1;
  Out[threadIdx.x] = *Row[1];
}

// The array is also used as a flat one.
// CHECK-LABEL: @flattensRows(
// CHECK:       call {{.*}}[[MEET]]
// CHECK:       call {{.*}}[[MEET]]
KERNEL flattensRows(int *Out) {
  __shared__ int Stacks[64][10];
  int *Mine = Stacks[threadIdx.x], *Flat = Stacks[0];
  Flat[threadIdx.x] = 0;
  __syncthreads();
  Mine[Out[threadIdx.x]] += Mine[Out[threadIdx.x + 64]];
  Out[threadIdx.x] = Mine[0];
}

// Lanes share a count only in a block that is more than 16 wide.
// CHECK-LABEL: @countsByThread(
// NVIDIA:      [[WIDTH:%[^ ]+]] = {{.*}}ntid.x()
// NVIDIA:      icmp eq i32 [[WIDTH]], 16
// CHECK:       call {{.*}}[[MEET]]
KERNEL countsByThread(int *Out, int Count) {
  __shared__ int Counts[8][256];
  int Thread = threadIdx.y * 16 + threadIdx.x;
  for (int Turn = 0; Turn < Count; ++Turn)
    ++Counts[Out[Thread + Turn]][Thread];
  Out[Thread] = Counts[0][Thread];
}

// Additions give one total in any order.
// CHECK-LABEL: @counts(
// CHECK-NOT:   call {{.*}}[[MEET]]
// CHECK:       ret void
KERNEL counts(const unsigned *Keys) {
  extern __shared__ int Bins[];
  atomicAdd(&Bins[Keys[threadIdx.x]], 1);
  atomicAdd(&Bins[Keys[threadIdx.x + 256]], 1);
}

// The vote waits for every lane, not for those that happen to be together.
// CHECK-LABEL: @votesAfterLoop(
// NVIDIA-NOT:  activemask
// NVIDIA:      vote.ballot.sync(i32 -1,
// NVIDIA-NOT:  activemask
// CHECK:       ret void
KERNEL votesAfterLoop(unsigned *Out) {
  unsigned Value = Out[threadIdx.x];
  while (Value > 9)
    Value = Out[Value];
  Out[threadIdx.x] = __ballot(Value & 1);
}

// Lanes share a cell only in a block that is more than one thread wide.
// CHECK-LABEL: @sumsByRow(
// NVIDIA-NOT:  ntid.x
// SPIRV:       [[WIDTH:%[^ ]+]] = {{.*}}call {{.*}}get_local_sizej(i32 {{(noundef )?}}0)
// SPIRV:       icmp eq i64 [[WIDTH]], 1
// CHECK:       ret void
KERNEL sumsByRow(int *Out, int Count) {
  extern __shared__ int Sums[];
  for (int Turn = threadIdx.y; Turn < Count; Turn += 64)
    Sums[threadIdx.y] = Sums[threadIdx.y] * 3 + Out[Turn];
  Out[threadIdx.x] = Sums[0];
}

// Rows exchange values, however narrow they are.
// CHECK-LABEL: @passesBetweenRows(
// SPIRV-NOT:   get_local_size
// CHECK:       ret void
KERNEL passesBetweenRows(int *Out, int Count) {
  extern __shared__ int Sums[];
  for (int Turn = 0; Turn < Count; ++Turn)
    Sums[threadIdx.y] = Sums[threadIdx.y + 1] + Out[Turn];
  Out[threadIdx.x] = Sums[0];
}
