// RUN: %compile -fhipshot-check %s -o %t
// RUN: not %run %t 1 2>&1 | %reports
// RUN: %run %t 0 2>&1 | %reports --check-prefix=CLEAN --implicit-check-not=hipError
// CLEAN: grown: hipSuccess
#include "twins.h"

__device__ void put(float *To, int Index, float Value) {
  // CHECK: hipshot: {{.*}}bounds.hip:[[#@LINE+3]]:13: error: out of bounds: write of 4 bytes in global memory
  // CHECK-NEXT: in kernel pastEnd(float*, int), block (3,0,0), thread (232,0,0)
  // CHECK-NEXT: at {{.*}}bounds.hip:[[#@LINE+1]]:13 in put
  To[Index] = Value;
}

__global__ void pastEnd(float *Out, int Count) {
  int Index = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK-NEXT: inlined at {{.*}}bounds.hip:[[#@LINE+2]]:5 in pastEnd
  if (Index < Count)
    put(Out, Index, 1);
}

static void testPastEnd(int Bug) {
  float *Out = nullptr;
  // CHECK-NEXT: the address is 0 bytes past the end of an allocation of 4000 bytes
  // CHECK-NEXT: allocated at {{.*}}bounds.hip:[[#@LINE+1]] in testPastEnd
  require(hipMalloc(&Out, 4000));
  pastEnd<<<4, 256>>>(Out, 1000 + Bug);
  // CHECK: past the end: hipErrorIllegalAddress
  finish("past the end");
  // A site is reported once, but each bad launch gives an error.
  pastEnd<<<4, 256>>>(Out, 1000 + Bug);
  // CHECK-NEXT: again: hipErrorIllegalAddress
  finish("again");
  // CHECK-NEXT: idle: hipSuccess
  finish("idle");
}

__global__ void byOneByte(const char *In, int Offset, int *Out) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+4]]:{{.*}} out of bounds: read of 4 bytes in global memory
  // CHECK-NEXT: block (0,0,0), thread (1,2,3)
  // CHECK: at offset 12 in an allocation of 15 bytes, and the access runs 1 byte past the end
  if (threadIdx.x == 1 && threadIdx.y == 2 && threadIdx.z == 3)
    *Out = *reinterpret_cast<const int *>(In + Offset);
}

__global__ void intoNeighbour(int *Own, long Distance) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+3]]:{{.*}} out of bounds: write of 4 bytes in global memory
  // CHECK: {{before the start|past the end}} of an allocation of 256 bytes
  // CHECK: the neighbour holds 0
  Own[Distance] = 7;
}

__global__ void beforeStart(unsigned *Counts, int Bug) {
  // CHECK: hipshot: {{.*}}bounds.hip:[[#@LINE+3]]:{{.*}} out of bounds: atomic update of 4 bytes
  // CHECK-NEXT: thread (0,0,0)
  // CHECK: 4 bytes before the start of an allocation of 256 bytes
  atomicAdd(&Counts[int(threadIdx.x) - Bug], 1u);
}

__global__ void inShared(int *Out, int Bug) {
  __shared__ int Tile[64], Next[64];
  Tile[threadIdx.x] = Next[threadIdx.x] = 1;
  __syncthreads();
  // CHECK: hipshot: {{.*}}:[[#@LINE+4]]:{{.*}} out of bounds: read of 4 bytes in shared memory
  // CHECK-NEXT: thread (63,0,0)
  // CHECK: 0 bytes past the end of the variable 'Tile' of 256 bytes
  // CHECK-NEXT: declared at {{.*}}bounds.hip:[[#@LINE-6]]
  Out[threadIdx.x] = Tile[threadIdx.x + Bug] + Next[0];
}

__global__ void inDynamicShared() {
  extern __shared__ char Bytes[];
  // CHECK: hipshot: {{.*}}:[[#@LINE+3]]:{{.*}} out of bounds: write of 1 byte in shared memory
  // CHECK-NEXT: thread (63,0,0)
  // CHECK: 0 bytes past the end of the dynamic shared memory 'Bytes' of 40063 bytes
  Bytes[40000 + threadIdx.x] = 1;
}

__constant__ short Weights[5];
__device__ double Sums[3];

__global__ void inVariables(int Bug) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+3]]:{{.*}} out of bounds: read of 2 bytes in constant memory
  // CHECK-NEXT: thread (2,0,0)
  // CHECK: 0 bytes past the end of the variable 'Weights' of 10 bytes
  double Weight = Weights[threadIdx.x + 2 + Bug];
  // CHECK: hipshot: {{.*}}:[[#@LINE+3]]:{{.*}} out of bounds: write of 8 bytes in global memory
  // CHECK-NEXT: thread (2,0,0)
  // CHECK: 8 bytes past the end of the variable 'Sums' of 24 bytes
  Sums[threadIdx.x * (1 + Bug)] = Weight;
}

struct Table {
  int Values[4];
};

__global__ void inPrivate(int *Out, Table Given, int Bug) {
  int Own[4] = {1, 2, 3, 4};
  // CHECK: hipshot: {{.*}}:[[#@LINE+4]]:{{.*}} out of bounds: write of 4 bytes in private memory
  // CHECK-NEXT: thread (3,0,0)
  // CHECK: 0 bytes past the end of the variable 'Own' of 16 bytes
  // CHECK-NEXT: declared at {{.*}}bounds.hip:[[#@LINE-4]]
  Own[threadIdx.x + Bug] = 5;
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} out of bounds: read of 4 bytes in private memory
  // CHECK: 0 bytes past the end of the argument 'Given' of 16 bytes
  Out[threadIdx.x] = Own[0] + Given.Values[threadIdx.x + Bug];
}

// An optimiser would drop this read.
__device__ int at(const int *Array, int Index) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} out of bounds: read of 4 bytes in private memory
  // CHECK: 0 bytes past the end of the variable 'Pair' of 8 bytes
  return Array[Index];
}

__global__ void constantIndex(int *Out, int Bug) {
  int Pair[2] = {Out[0], Out[1]};
  Out[2] = Bug ? at(Pair, 2) : at(Pair, 1);
}

// The compiler cannot tell what this pointer is, so the run has to.
__global__ void throughMemory(int *Global, int Bug) {
  __shared__ int Common[2];
  int Local[2];
  int *volatile Pointer = Common;
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} write of 4 bytes in shared memory
  // CHECK: the variable 'Common' of 8 bytes
  Pointer[1 + Bug] = 1;
  Pointer = Local;
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} write of 4 bytes in private memory
  // CHECK: the variable 'Local' of 8 bytes
  Pointer[1 + Bug] = 1;
  Pointer = Global + 64;
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} write of 4 bytes in global memory
  // CHECK: 0 bytes past the end of an allocation of 256 bytes
  Pointer[Bug - 1] = 1;
}

__global__ void grown(int Bug) {
  char *Block = static_cast<char *>(malloc(21));
  // CHECK: hipshot: {{.*}}:[[#@LINE+3]]:{{.*}} out of bounds: write of 22 bytes in global memory
  // CHECK: in a block of the heap of 21 bytes, and the access runs 1 byte past the end
  // CHECK-NEXT: allocated by a kernel at {{.*}}bounds.hip:[[#@LINE-3]]
  memset(Block, 0, 21 + Bug);
  free(Block);
}

int main(int Count, char **Words) {
  const int Bug = bugFrom(Count, Words);
  testPastEnd(Bug);
  int *Out = zeros<int>(64), *Neighbour = zeros<int>(64);
  byOneByte<<<1, dim3(4, 4, 4)>>>(zeros<char>(16 - Bug), 12, Out);
  finish("by one byte");
  intoNeighbour<<<1, 1>>>(Out, Bug ? Neighbour - Out : 0);
  finish("into a neighbour");
  std::fprintf(stderr, "the neighbour holds %d\n", valueAt(Neighbour));
  beforeStart<<<1, 64>>>(zeros<unsigned>(64), Bug);
  inShared<<<1, 64>>>(Out, Bug);
  inDynamicShared<<<1, 64, 40064 - Bug>>>();
  inVariables<<<1, 3>>>(Bug);
  inPrivate<<<1, 4>>>(Out, {}, Bug);
  constantIndex<<<1, 1>>>(Out, Bug);
  throughMemory<<<1, 1>>>(Out, Bug);
  grown<<<1, 1>>>(Bug);
  finish("grown");
  // CHECK: hipshot: the checks found 15 errors
}
