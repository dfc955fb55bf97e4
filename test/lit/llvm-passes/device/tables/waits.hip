// A kernel that may be waiting for a writer outside its block has no tables.
// DEFINE: %{check} = hipshot --offload-device-only -O3 -S -emit-llvm -o %t %s -Rpass=hipshot-tables -Rpass-missed=hipshot-tables
// RUN: %{check} --offload-arch=sm_90 2>&1 | grep remark: | FileCheck %s --implicit-check-not='is a table'
// RUN: %{check} --offload-arch=gfx950 2>&1 | grep remark: | FileCheck %s --implicit-check-not='is a table'
// RUN: %{check} --offload-arch=spirv64 2>&1 | grep remark: | FileCheck %s --implicit-check-not='is a table'
#include <hip/hip_runtime.h>

__global__ void fence(const int *Table, int *Out) {
  // CHECK: waits.hip:[[@LINE+1]]:3: remark: kernel 'fence' has no tables: a fence may wait
  __threadfence();
  *Out = *Table;
}

__global__ void acquire(const int *Table, int *Flag, int *Out) {
  // CHECK: waits.hip:[[@LINE+1]]:{{.*}} an acquire may wait
  if (__atomic_load_n(Flag, __ATOMIC_ACQUIRE))
    *Out = *Table;
}

__global__ void polling(const int *Table, volatile int *Flag, int *Out) {
  // CHECK: waits.hip:[[@LINE+1]]:{{.*}} a volatile access to global memory
  *Out = *Flag + *Table;
}

// CHECK: kernel 'spin' has no tables: a loop whose exit depends on an atomic
__global__ void spin(const int *Table, int *Flag, int *Out) {
  while (atomicAdd(Flag, 0) == 0) {
  }
  *Out = *Table;
}

// A lock expects a fixed value, so it is no retry.
// CHECK: kernel 'lock' has no tables: a loop whose exit
__global__ void lock(const int *Table, int *Lock, int *Out) {
  while (atomicCAS(Lock, 0, 1) != 0) {
  }
  *Out = *Table;
}

// This feeds back the value that it saw, but success does not end it.
// CHECK: kernel 'swapAsRead' has no tables: a loop whose exit
__global__ void swapAsRead(const int *Table, int *Flag, int *Out) {
  for (int Seen = 0; Seen != 7;)
    Seen = atomicCAS(Flag, Seen, Seen);
  *Out = *Table;
}

// The exit depends on the atomic through a branch and shared memory.
// CHECK: kernel 'relayed' has no tables: a loop whose exit
__global__ void relayed(const int *Table, int *Flag, int *Out) {
  __shared__ int Ready;
  do {
    if (threadIdx.x == 0 && atomicAdd(Flag, 0))
      Ready = 1;
    __syncthreads();
  } while (!Ready);
  *Out = *Table;
}

__device__ __noinline__ int peek(int *Flag) { return atomicOr(Flag, 0); }

// CHECK: kernel 'inCallee' has no tables: a loop whose exit
__global__ void inCallee(const int *Table, int *Flag, int *Out) {
  while (!peek(Flag)) {
  }
  *Out = *Table;
}

// CHECK: 'Largest' is not a table in kernel 'retry': it is accessed atomically
// CHECK: 'Table' is a table in kernel 'retry'
__global__ void retry(const int *Table, int *Largest) {
  int Seen = *Largest, Expected;
  do {
    Expected = Seen;
    Seen = atomicCAS(Largest, Expected, Expected * *Table);
  } while (Seen != Expected);
}

// The atomic picks an address, and no exit.
// CHECK: 'Table' is a table in kernel 'compact'
__global__ void compact(const int *Table, int Size, int *Count, int *Out) {
  for (int I = threadIdx.x; I < Size; I += blockDim.x)
    if (int At = atomicAdd(Count, 1); At < 100)
      Out[At] = Table[I];
}

// CHECK: 'Table' is a table in kernel 'blockLevel'
__global__ void blockLevel(const int *Table, int *Out) {
  __shared__ volatile int Tile[64];
  Tile[threadIdx.x] = *Table;
  __threadfence_block();
  __syncthreads();
  *Out = Tile[1];
}

// CHECK: 'Flag' is not a table in kernel 'atomicRead': it is accessed atomically
__global__ void atomicRead(const int *Flag, int *Out) {
  *Out = __atomic_load_n(Flag, __ATOMIC_RELAXED);
}
