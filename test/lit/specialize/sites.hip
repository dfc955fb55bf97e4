// What a launch site shows, on every target.
// DEFINE: %{remarks} = hipshot --offload-device-only -S -emit-llvm %s -o %t -Rpass=hipshot-specialize \
// DEFINE:   -Rpass-missed=hipshot-specialize -fno-caret-diagnostics
// RUN: %{remarks} --offload-arch=sm_90 2>&1 | FileCheck %s
// RUN: %{remarks} --offload-arch=gfx950 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=AMD < %t
// RUN: %{remarks} --offload-arch=spirv64 2>&1 | FileCheck %s
// RUN: %{remarks} --offload-arch=sm_90 -fno-hipshot-specialize 2>&1 | count 0
// RUN: %{remarks} --offload-arch=sm_90 -fno-hipshot-tables 2>&1 | count 0
// RUN: %{remarks} --offload-arch=sm_90 -fno-hipshot-tables -fhipshot-specialize 2>&1 | FileCheck %s
// AMD: "amdgpu-flat-work-group-size"="1,96"
#include <hip/hip_runtime.h>

#include <algorithm>

#define DIVIDES(Name)                                                          \
  __global__ void Name(unsigned *Out, unsigned By) {                           \
    Out[threadIdx.x] = Out[threadIdx.x] / By % blockDim.x;                     \
  }

// CHECK-DAG: 'literal' is specialised for block 32x3x1, By = 7 [
DIVIDES(literal)
void launchLiteral(unsigned *P) {
  hipLaunchKernelGGL(literal, 1, dim3(32, 3), 0, 0, P, 7);
}

// CHECK-DAG: 'variables' is specialised for block 16x4x1, By = 6 [
DIVIDES(variables)
void launchVariables(unsigned *P) {
  int Side = 8, Limit;
  Limit = 6;
  dim3 Block;
  Block.x = 2 * Side;
  Block.y = Block.x / 4;
  auto *Kernel = variables;
  Kernel<<<1, Block>>>(P, std::min(Side, Limit));
}

// CHECK-DAG: 'wrapped' is specialised for block 128x1x1, By = 9 [
DIVIDES(wrapped)
template <int Threads> static void wrapper(unsigned *P, const int &By) {
  [&] { wrapped<<<1, Threads>>>(P, By); }();
}
void launchWrapped(unsigned *P) { wrapper<128>(P, 9); }

// A variable that is assigned twice, counted, or lent out has no one value.
// CHECK-DAG: 'changing' is specialised for block 64x1x1 [
DIVIDES(changing)
void change(unsigned *);
void launchChanging(unsigned *P, bool Other) {
  unsigned Twice = 3, Lent = 3;
  if (Other)
    Twice = 5;
  change(&Lent);
  changing<<<1, 64>>>(P, Twice);
  changing<<<1, 64>>>(P, Lent);
  for (int Counted = 3; Counted < 9; ++Counted)
    changing<<<1, 64>>>(P, Counted);
}

// Nor has a parameter that other files set.
// CHECK-DAG: 'given' is specialised for block ?x1x1, By = 3 [
DIVIDES(given)
void launchGiven(unsigned *P, int Threads) {
  if (Threads == 0)
    Threads = 1;
  given<<<1, Threads>>>(P, 3);
}

// CHECK-DAG: 'twice' is specialised for block 64x1x1, By = 3 [
// CHECK-DAG: 'twice' is specialised for block 64x1x1, By = 5 [
// CHECK-DAG: 'thrice' is specialised for block 64x1x1 [
DIVIDES(twice)
DIVIDES(thrice)
void launchSeveral(unsigned *P) {
  twice<<<1, 64>>>(P, 3), twice<<<1, 64>>>(P, 5), twice<<<2, 64>>>(P, 5);
  thrice<<<1, 64>>>(P, 3), thrice<<<1, 64>>>(P, 5), thrice<<<1, 64>>>(P, 7);
}

// CHECK-DAG: 'members' is specialised for block 8x1x1, Job.Sizes.Rows = 12, Job.Bias = null [
struct Job {
  unsigned *Out;
  struct {
    unsigned Rows, Columns;
  } Sizes;
  const unsigned *Bias;
};
__global__ void members(Job Job) {
  unsigned &Own = Job.Out[threadIdx.x];
  Own = Own / Job.Sizes.Rows / Job.Sizes.Columns + (Job.Bias ? *Job.Bias : 0);
}
void launchMembers(unsigned *P, unsigned Columns) {
  members<<<1, 8>>>({P, {12, Columns}, nullptr});
}

// CHECK-DAG: 'runs<{{.*}}>' is specialised for block 8x1x1, Body.By = 11 [
template <class F> __global__ void runs(F Body) { Body(); }
void launchLambda(unsigned *P) {
  unsigned By = 11;
  runs<<<1, 8>>>([=] __device__ { P[threadIdx.x] /= By; });
}

// CHECK-DAG: 'wide' is specialised for block 8x1x1, Whole aligned, Shifted4 aligned [
__global__ void wide(const int *Whole, const int *Shifted1, const int *Shifted4,
                     int *Out) {
  int Sum = 0;
  for (unsigned Word = 0; Word != 4; ++Word)
    for (const int *From : {Whole, Shifted1, Shifted4})
      Sum += From[4 * threadIdx.x + Word];
  Out[threadIdx.x] = Sum;
}
void launchWide(int *P, int *Out) { wide<<<1, 8>>>(P, P + 1, &P[4], Out); }

// CHECK-DAG: 'plain' is not specialised: it would gain too little
__global__ void plain(float *Out, float Scale, int Count) {
  if (int At = blockIdx.x * blockDim.x + threadIdx.x; At < Count)
    Out[At] *= Scale;
}
void launchPlain(float *P) { plain<<<4, 256>>>(P, 2, 1000); }

// CHECK-DAG: 'elsewhere' is not specialised: nothing is known of its launches
// CHECK-DAG: 'impossible' is not specialised: nothing is known of its launches
DIVIDES(elsewhere)
DIVIDES(impossible)
void launchImpossible(unsigned *P) { impossible<<<1, 4096>>>(P, 3); }
