// Arrays in structs, and vectors.
// RUN: %compile -fhipshot-check -O3 %s -o %t
// RUN: not %run %t 1 2>&1 | %reports
// RUN: %run %t 0 2>&1 | %reports --check-prefix=CLEAN --implicit-check-not=hipError
// CLEAN: excused: hipSuccess
#include "twins.h"

struct Row {
  int Keys[4];
  float2 Points[4];
  int Tail[2];
};

__global__ void members(Row *Rows, int Bug) {
  __shared__ Row Staged;
  // CHECK: hipshot: {{.*}}:[[#@LINE+4]]:{{.*}} error: out of bounds: write of 4 bytes in shared memory
  // CHECK-NEXT: thread (0,0,0)
  // CHECK: 0 bytes past the end of a member array of 16 bytes in 'Staged'
  // CHECK-NEXT: declared at {{.*}}structs.hip:[[#@LINE-4]]
  Staged.Keys[3 - threadIdx.x + Bug] = 1;
  // CHECK: hipshot: {{.*}}:[[#@LINE+4]]:{{.*}} error: out of bounds: write of 4 bytes in a struct
  // CHECK-NEXT: thread (0,0,0)
  // CHECK: 4 bytes before the start of a member array of 16 bytes
  // CHECK-NEXT: members: hipErrorIllegalAddress
  Rows[1].Keys[int(threadIdx.x) - Bug] = 1;
}

__device__ int at(const int *Array, int Index) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+2]]:{{.*}} error: out of bounds: read of 4 bytes in private memory
  // CHECK: 0 bytes past the end of the variable 'Own' of 56 bytes
  return Array[Index];
}

__global__ void constantIndex(int *Out, int Bug) {
  Row Own = {{*Out}};
  *Out = Bug ? at(Own.Tail, 2) : at(Own.Tail, 1);
}

__global__ void straddles(float4 *Out) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+4]]:{{.*}} error: out of bounds: write of 16 bytes in global memory
  // CHECK-NEXT: thread (1,0,0)
  // CHECK: at offset 16 in an allocation of 28 bytes, and the access runs 4 bytes past the end
  // CHECK: its first part holds 0
  Out[threadIdx.x] = make_float4(1, 2, 3, threadIdx.x);
}

__global__ void lanes(const int4 *Unset, const int4 *Partial, int4 *Out) {
  // CHECK: hipshot: {{.*}}:[[#@LINE+1]]:{{.*}} error: uninitialised read: read of 16 bytes
  int4 Moved = *Unset;
  Out[0] = Moved;
  // CHECK: hipshot: {{.*}}:[[#@LINE+1]]:{{.*}} error: uninitialised read: read of 16 bytes
  int4 Summed = *Partial;
  Out[1].x = Summed.x + Summed.y + Summed.z + Summed.w;
}

// None of this is a bug: room after a struct's last member, pointers that move
// on from a member, waves that store one vector, and a lane that is not used.
__global__ void excused(Row *Rows, const int4 *Partial, int Four) {
  __shared__ float4 Same;
  Same = make_float4(Four, 1, 2, 3);
  __syncthreads();
  if (threadIdx.x != 0)
    return;
  memset(&Rows->Keys[Four - 4], 0, sizeof(Row));
  Rows->Tail[Four] = Same.x;
  (&Rows->Keys[Four])[-1] = 1;
  int4 Three = *Partial;
  Rows->Keys[0] = Three.x + Three.y + Three.z;
}

static int4 *partlySet(size_t Bytes) {
  int4 *Result = nullptr;
  require(hipMalloc(&Result, sizeof(int4)));
  require(hipMemset(Result, 0, Bytes));
  return Result;
}

int main(int Count, char **Words) {
  const int Bug = bugFrom(Count, Words);
  members<<<1, 4>>>(zeros<Row>(2), Bug);
  finish("members");
  constantIndex<<<1, 1>>>(zeros<int>(1), Bug);
  float *Cells = zeros<float>(8 - Bug);
  straddles<<<1, 2>>>(reinterpret_cast<float4 *>(Cells));
  finish("straddles");
  std::fprintf(stderr, "its first part holds %g\n", valueAt(Cells + 4));
  lanes<<<1, 1>>>(partlySet(Bug ? 0 : 16), partlySet(16 - Bug), zeros<int4>(2));
  finish("lanes");
  excused<<<1, 64>>>(zeros<Row>(2), partlySet(12), 4);
  // CHECK: excused: hipSuccess
  finish("excused");
  // CHECK: hipshot: the checks found 6 errors
}
