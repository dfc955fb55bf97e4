// Addresses that no kernel may use.
// RUN: %compile -fhipshot-check %s -o %t
// RUN: not %run %t 1 2>&1 | %reports
// RUN: %run %t 0 2>&1 | %reports --check-prefix=CLEAN --implicit-check-not=hipError
// CLEAN: heap: hipSuccess
#include "twins.h"

#include <vector>

__global__ void afterFree(int *Cells) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+4]]:{{.*}} error: use after free: write of 4 bytes in global memory
  // CHECK-NEXT: in kernel afterFree(int*), block (0,0,0), thread (5,0,0)
  // CHECK: at offset 20 in an allocation of 256 bytes
  if (threadIdx.x == 5)
    Cells[threadIdx.x] = 1;
}

static void testAfterFree(int Bug) {
  // CHECK-NEXT: allocated at {{.*}}twins.h:{{.*}}
  // CHECK-NEXT: called at {{.*}}addresses.hip:[[#@LINE+1]] in testAfterFree
  int *Old = zeros<int>(64);
  // CHECK: freed at {{.*}}addresses.hip:[[#@LINE+1]] in testAfterFree
  require(hipFree(Old));
  int *New = zeros<int>(64);
  afterFree<<<1, 64>>>(Bug ? Old : New);
  // CHECK: after free: hipErrorIllegalAddress
  finish("after free");
}

__global__ void pooled(char *Bytes, int Last) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+4]]:{{.*}} error: out of bounds: write of 1 byte
  // CHECK: 0 bytes past the end of an allocation of 1001 bytes
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} error: use after free: write of 1 byte
  // CHECK: in an allocation of 1002 bytes
  Bytes[Last] = 1;
}

static void testPool(int Bug) {
  char *Bytes = nullptr;
  require(hipMallocAsync(reinterpret_cast<void **>(&Bytes), 1001, nullptr));
  pooled<<<1, 1>>>(Bytes, 1000 + Bug);
  require(hipFreeAsync(Bytes, nullptr));
  require(hipMallocAsync(reinterpret_cast<void **>(&Bytes), 1002, nullptr));
  pooled<<<1, 1>>>(Bytes, 1001);
  // CHECK: freed at {{.*}}addresses.hip:[[#@LINE+1]] in testPool
  require(hipFreeAsync(Bytes, nullptr));
  if (Bug)
    pooled<<<1, 1>>>(Bytes, 0);
  finish("pool");
}

__global__ void onHost(int *Cells) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+5]]:{{.*}} error: host memory used as device memory: write of 4 bytes
  // CHECK-NEXT: thread (3,0,0)
  // CHECK: is in no memory that HIP has allocated or registered
  // CHECK: the host has 0
  if (threadIdx.x == 3)
    Cells[threadIdx.x] = 1;
}

static void testHost(int Bug) {
  std::vector<int> Cells(64);
  if (!Bug)
    require(hipHostRegister(Cells.data(), 256, 0));
  onHost<<<1, 64>>>(Cells.data());
  finish("host");
  std::fprintf(stderr, "the host has %d\n", Cells[3]);
}

__global__ void nowhere(int *Null, int *Wild) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+1]]:{{.*}} error: null pointer: write of 4 bytes
  Null[2] = 1;
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} error: wild pointer: write of 4 bytes
  // CHECK: the address 0xdeadbeef00 is in no memory
  Wild[0] = 1;
}

__global__ void misaligned(float *In, float *Out, int Bug) {
  __shared__ char Bytes[64];
  if (threadIdx.x != 2)
    return;
  // CHECK: hipshot: {{.*}}:[[#@LINE+4]]:{{.*}} error: misaligned access: read of {{.*}} in global memory
  // CHECK-NEXT: thread (2,0,0)
  // CHECK: a multiple of 16
  // CHECK-NEXT: at offset 20 in an allocation of 256 bytes
  float4 Four = *reinterpret_cast<float4 *>(In + 4 + Bug);
  *Out = Four.x + Four.y + Four.z + Four.w;
  double *Cell = reinterpret_cast<double *>(Bytes + 8 + 4 * Bug);
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} error: misaligned access: write of 8 bytes in shared memory
  // CHECK: at offset 12 in the variable 'Bytes'
  *Cell = 1;
}

__global__ void heap(int Bug) {
  int *Block = new int[4];
  if (Bug)
    delete[] Block;
  // CHECK: hipshot: {{.*}}:[[#@LINE+3]]:{{.*}} error: use after free: write of 4 bytes
  // CHECK: allocated by a kernel at {{.*}}addresses.hip:[[#@LINE-4]]
  // CHECK-NEXT: freed by a kernel at {{.*}}addresses.hip:[[#@LINE-3]]
  Block[1] = 1;
  // CHECK: hipshot: {{.*}}addresses.hip:[[#@LINE+1]]:{{.*}} error: double free
  delete[] Block;
}

int main(int Count, char **Words) {
  const int Bug = bugFrom(Count, Words);
  testAfterFree(Bug);
  testPool(Bug);
  testHost(Bug);
  int *Cells = zeros<int>(4);
  nowhere<<<1, 1>>>(Bug ? nullptr : Cells,
                    Bug ? reinterpret_cast<int *>(0xdeadbeef00) : Cells);
  misaligned<<<1, 4>>>(zeros<float>(64), zeros<float>(1), Bug);
  heap<<<1, 1>>>(Bug);
  finish("heap");
  // CHECK: hipshot: the checks found 10 errors
}
